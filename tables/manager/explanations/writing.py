"""Writing a month's explanation."""

from typing import Any

import msgspec
from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.forms.stale_pages import CurrentForm, Facts
from tables.log.appending import log_in_office
from tables.log.events import MonthExplained
from tables.models import Casino, Explanation
from tables.summaries.explanations.months import GameMonth

LONGEST_TEXT = 4_000


class ExplanationForm(CurrentForm):
    text = forms.CharField(
        label=_("Why was the hold so far from its baseline?"),
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("It is kept for good with these figures, and cannot be edited."),
    )

    def __init__(self, data: Any, month: GameMonth) -> None:
        super().__init__(data, label_suffix="")
        self._month = month

    def facts(self) -> Facts:
        return {
            gettext("the month's figures"): self._month.figures,
            gettext("its explanation"): len(self._month.explanations),
        }


@transaction.atomic
def explain(by: Actor, month: GameMonth, text: str) -> Explanation:
    """Keep the text with the figures in `month`. If those have just moved, it is asked again."""
    if by.role != Role.MANAGER:
        raise Refusal(gettext_noop("Only a manager writes an explanation."))
    Casino.lock()
    written = Explanation.objects.filter(month=month.month, game=month.game)
    if not month.is_due or written.count() != len(month.explanations):
        raise Refusal(gettext_noop("No explanation of this month is due."))
    explanation = Explanation.objects.create(
        month=month.month,
        game=month.game,
        text=text,
        figures=msgspec.to_builtins(month.figures),
        at=timezone.now(),
        author_id=by.staff_id,
        written_by=by.name,
    )
    log_in_office(by, MonthExplained(f"{month.month:%Y-%m}", month.game, explanation.id))
    return explanation
