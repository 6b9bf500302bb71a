"""The search form, whose fields are also the search's address."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.audit.form_fields import ClockField, RoundField
from tables.audit.search.criteria import ANY, Criteria
from tables.audit.search.period import PeriodForm
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE
from tables.core.actor import Actor, Role
from tables.forms.fields import AmountField, DayField, today
from tables.models import Casino, Round, RuleSet, Staff
from tables.models.casino import LONGEST_SHIFT_NAME
from tables.wording.rounds import EXCEPTIONS

USUAL_MINUTES = 10
LARGEST_NUMBER = 10**15
MAIN_FIELDS = ("table", "day", "around", "round", "player")


class SearchForm(PeriodForm):
    day = DayField(label=_("Gaming day"), required=False)
    around = ClockField(label=_("Around"), required=False)
    round = RoundField(label=_("Round"), required=False)
    player = forms.CharField(label=_("Player or card number"), max_length=80, required=False)
    minutes = forms.IntegerField(
        label=_("Minutes either side"),
        min_value=1,
        max_value=720,
        required=False,
        widget=forms.NumberInput({"placeholder": USUAL_MINUTES}),
    )
    shift = forms.ChoiceField(label=_("Shift"), required=False)
    dealer = forms.TypedChoiceField(label=_("Dealer"), coerce=int, empty_value=None, required=False)
    shoe = forms.IntegerField(
        label=_("Shoe"), min_value=1, max_value=LARGEST_NUMBER, required=False
    )
    exception = forms.ChoiceField(label=_("Exception"), required=False)
    side_bet = forms.ChoiceField(label=_("Side bet"), required=False)
    least_stake = AmountField(label=_("Stake, at least"), required=False)
    most_stake = AmountField(label=_("Stake, at most"), required=False)
    least_payout = AmountField(label=_("Payout, at least"), required=False)
    most_payout = AmountField(label=_("Payout, at most"), required=False)
    markers = forms.IntegerField(
        label=_("Free Bet markers, at least"), min_value=1, max_value=99, required=False
    )

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data, actor)
        self.order_fields([*MAIN_FIELDS, "from", "to"])
        self.offer("shift", [(name, name) for name in _shifts(self.data.get("shift", ""))])
        self.offer("dealer", [(each.id, each.name) for each in _dealers()])
        self.offer("exception", [(ANY, _("Any exception")), *EXCEPTIONS.items()])
        side_bets = [(id_, bet.name) for id_, bet in RuleSet.known_side_bets().items()]
        others = [(INSURANCE, _("Insurance")), (FOR_DEALER, _("Bet for the dealer"))]
        self.offer("side_bet", [(ANY, _("Any side bet")), *side_bets, *others])

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("day") and (data.get("from") or data.get("to")):
            self.add_error("day", _("Give one gaming day or a span of them, not both."))
        elif data.get("around") and (data.get("from") or data.get("to")):
            self.add_error("around", _("A time goes with one gaming day, not with a span."))
        elif data.get("around") and not data.get("day"):
            data["day"] = _last_day_with(data["around"])
        for name in ("stake", "payout"):
            least, most = data.get(f"least_{name}"), data.get(f"most_{name}")
            if least is not None and most is not None and most < least:
                self.add_error(f"most_{name}", _("This is less than the least."))
        self._take_table_from_round()

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in MAIN_FIELDS]

    @property
    def further_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in MAIN_FIELDS]

    @property
    def uses_further_fields(self) -> bool:
        return any(field.data for field in self.further_fields)

    def address(self) -> dict[str, str]:
        """The search as a query string, with days as dates so that it means the same next week."""
        typed = {name: self.data.get(name, "").strip() for name in self.fields}
        days = {name: str(self.cleaned_data[name] or "") for name in ("day", "from", "to")}
        return {name: text for name, text in (typed | days).items() if text}

    def moments(self) -> list[datetime]:
        """The time asked about. On the night when the clocks go back, it may come twice."""
        data = self.cleaned_data
        return _moments(data["day"], data["around"]) if data["around"] else []

    def criteria(self) -> Criteria:
        data, moments = self.cleaned_data, self.moments()
        margin = timedelta(minutes=data["minutes"] or USUAL_MINUTES)
        # A time near the rollover reaches into the gaming day next to it.
        day = None if moments else data["day"]
        same = ("shift", "dealer", "player", "shoe", "side_bet", "exception")
        amounts = ("least_stake", "most_stake", "least_payout", "most_payout")
        return Criteria(
            tables=self.tables,
            first_day=day or data["from"],
            last_day=day or data["to"],
            since=moments[0] - margin if moments else None,
            until=moments[-1] + margin if moments else None,
            round=data["round"].number if data["round"] else None,
            least_markers=data["markers"],
            **{name: data[name] for name in (*same, *amounts)},
        )

    def _take_table_from_round(self) -> None:
        named = self.cleaned_data.get("round")
        if named and named.table:
            try:
                self.cleaned_data["table"] = self.fields["table"].clean(named.table)
            except forms.ValidationError as fault:
                self.add_error("round", fault)


def _shifts(asked_for: str) -> list[str]:
    """Today's shifts and the one asked for, since old rounds keep their shift's old name."""
    names = [each["name"] for each in Casino.current().shifts]
    could_be_one = 0 < len(asked_for) <= LONGEST_SHIFT_NAME and "\0" not in asked_for
    return [*names, asked_for] if could_be_one and asked_for not in names else names


def _dealers() -> QuerySet[Staff]:
    """Today's dealers, and everyone else who has ever dealt a round."""
    has_dealt = Exists(Round.objects.filter(dealer=OuterRef("id")))
    return Staff.objects.filter(Q(role=Role.DEALER) | has_dealt)


def _moments(day: date, clock: time) -> list[datetime]:
    casino = Casino.current()
    on = day + timedelta(days=clock < casino.hours_on(day).day_starts)
    local = datetime.combine(on, clock, casino.zone)
    return sorted({local.replace(fold=fold).astimezone(UTC) for fold in (0, 1)})


def _last_day_with(clock: time) -> date:
    day = today()
    has_come = _moments(day, clock)[0] <= timezone.now() + timedelta(minutes=USUAL_MINUTES)
    return day if has_come else day - timedelta(days=1)
