"""Searches, reports, exports and proof."""

from datetime import timedelta

from tables.audit.exports import jobs
from tables.audit.exports.orders import ROUNDS, Order
from tables.audit.reports.catalogue import REPORTS
from tables.audit.search.criteria import Criteria
from tables.models import Job, LockedDay, Staff
from tests.benchmarks.everything.stage import CHIP
from tests.benchmarks.everything.steps import Arrange, Form, Get, Post, Scene
from tests.dealt_table import acting
from tests.running_casino import eventually

_SEARCHES = [
    "",
    "before=<early_round_id>",
    "table=T3",
    "table=T3&day=<busy_day>&around=21:40",
    "day=<busy_day>",
    "to=<busy_day>&before=<early_round_id>",
    "from=<first_day>&markers=1&side_bet=crimson_aces",
    "dealer=<busy_dealer_id>",
    "player=<regular_name>",
    "player=a",
    "player=nobody",
    "table=T3&shoe=2",
    "round=T3-1",
    "least_stake=10",
    "least_stake=99999",
    "least_payout=<largest_payout>",
    "side_bet=any",
    "side_bet=insurance",
    "side_bet=any_pair&least_payout=100",
    "markers=1",
    "markers=9",
    "exception=any",
    "exception=impossible_card",
    # Each part is common, and no round has them all.
    "markers=1&side_bet=crimson_aces",
    "side_bet=any_pair&least_stake=100",
    "player=a&least_stake=100&most_payout=1",
    "table=T2&markers=1",
    "table=T3&side_bet=crimson_aces&shift=Day",
    "dealer=<busy_dealer_id>&exception=void&markers=1",
    "markers=1&side_bet=crimson_aces&thorough=1",
]
_A_QUIET_DAY = {"from": "2001-01-01", "to": "2001-01-01"}
_A_TABLES_DAY = {"table": CHIP, "from": "<busy_day>", "to": "<busy_day>"}
_ROUND = "/audit/rounds/<table_code>/<number>"


def _a_finished_export(stage):
    auditor = acting(Staff.objects.get(username="auditor"))
    jobs.queue(Order(ROUNDS, "csv", Criteria(tables=frozenset({CHIP}))), auditor)
    eventually(lambda: not jobs.EXPORT.jobs().filter(status__in=Job.PENDING).exists())
    return {"job_id": jobs.EXPORT.jobs().last().id}


def _a_day_to_lock(stage):
    """A day that is over and has no loose ends. The new casino has only empty ones."""
    day = stage.fill_in("<busy_day>") - timedelta(days=1 + LockedDay.objects.count())
    return {"day": day}


def _reports():
    route = "/audit/reports/<name>"
    for name, report in REPORTS.items():
        who = "&player=@<regular_id>" if report.is_of_a_player else ""
        for by in report.layouts:
            yield Get("auditor", f"{route}?by={by}&from=<busy_day>{who}", name=name, note=name)
        yield Get("auditor", f"{route}?from=<first_day>&to=<today>{who}", name=name, note=name)
        query = "table=T1" if report.is_a_plan else f"table=T1&from=<busy_day>&to=<busy_day>{who}"
        if not report.is_private:
            yield Get("system", f"/api/reports/<name>?{query}", name=name, note=name)
    yield Post("auditor", route, _A_TABLES_DAY, name="win", note="win", status=200)


_PAGES = [
    *(Get("auditor", f"/audit/?{query}") for query in _SEARCHES),
    Get("auditor", _ROUND, number=1),
    Get("auditor", f"{_ROUND}.pdf", number=1),
    *(Get("auditor", f"/audit/{end}") for end in ("reports/", "days/", "exports/", "proof/")),
    Get("auditor", "/audit/days/<day>", day="<busy_day>", note="a busy day"),
    Get("auditor", "/audit/proof/public_key.pem"),
    *_reports(),
    Get("auditor", "/manager/demand"),
    Get("auditor", "/manager/plan"),
    Form("manager", "/manager/plan", {"cost": "30"}),
    Post("auditor", "/audit/exports/", {"file": "rounds.csv", **_A_TABLES_DAY}, status=200),
    Post("auditor", "/audit/proof/bundle", _A_TABLES_DAY, status=200),
    Get("auditor", "/audit/inspection"),
    Get("system", "/api/feed"),
    Get("system", "/api/openapi.json"),
]
_AN_EXPORT = [
    Arrange(_a_finished_export),
    Get("auditor", "/audit/exports/<job_id>"),
    Post("auditor", "/audit/exports/<job_id>/discard"),
]

SCENES = [
    *(Scene(CHIP, [step]) for step in _PAGES),
    Scene(CHIP, _AN_EXPORT),
    Scene(CHIP, [Arrange(_a_day_to_lock), Form("auditor", "/audit/days/<day>")]),
    # The large casino is sealed once a shift, so even this pack's proof is left to a job.
    Scene(CHIP, [Post("auditor", "/audit/inspection", _A_QUIET_DAY, status=(200, 302))]),
    Scene(CHIP, [Post("auditor", "/audit/proof/check")]),
]
