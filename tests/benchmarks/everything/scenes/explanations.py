"""A month that is due, and its explanation."""

from tables.core.actor import SYSTEM
from tables.forms.fields import today
from tables.models import Explanation, ShiftSummary
from tables.office.casino_settings import configure_casino
from tables.summaries.explanations.months import game_months
from tables.summaries.explanations.thresholds import months_after
from tests.benchmarks.everything.stage import CHIP
from tests.benchmarks.everything.steps import Arrange, Form, Get, Scene
from tests.running_casino import eventually


def _a_month_that_is_due(stage):
    """Each time it is of a new game, whose summaries are planted once the real ones are current."""
    configure_casino(SYSTEM, {"explain_hold_points": 50})
    game_months()
    game, last_month = f"Game{Explanation.objects.count()}", months_after(today(), -1)
    for ago, win in enumerate((900_000, 0, 0, 0)):
        day = months_after(last_month, -ago)
        amounts = {"is_rated": True, "drop": 1_000_000, "rated_win": win}
        ShiftSummary.objects.create(table_id=CHIP, gaming_day=day, game=game, **amounts)
    eventually(lambda: game in stage.caller("manager").get("/manager/explanations").text)
    return {"due_month": f"{last_month:%Y-%m}", "due_game": game}


_MONTH = "/manager/explanations/month?month=<due_month>&game=<due_game>"

SCENES = [
    Scene(
        CHIP,
        [
            Arrange(_a_month_that_is_due),
            Get("manager", "/manager/explanations"),
            Form("manager", _MONTH, {"text": "One guest lost heavily."}),
            Get("auditor", _MONTH, note="explained"),
        ],
    )
]
