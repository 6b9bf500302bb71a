"""The head of the paper form: when the server was lost, and a chip table's two counts."""

from datetime import datetime, timedelta

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.cage import counts
from tables.cage.chips import Chips, denominations
from tables.core.actor import Actor
from tables.core.money import Money
from tables.forms.fields import DayField, refusal_as_invalid
from tables.forms.stale_pages import Facts
from tables.models import Casino, RatedStretch, Table
from tables.models.clock import trusted_now
from tables.pit.catching_up import times
from tables.pit.catching_up.late_counts import count_after
from tables.pit.catching_up.lines import stack_columns, time_field
from tables.pit.catching_up.outage import true_start
from tables.pit.forms.questioning import QuestioningForm
from tables.pit.forms.table_form import SignedForm
from tables.pit.forms.tray import last_count_fact
from tables.play.store.buy_ins import Questions
from tables.play.store.change import Change
from tables.wording.sentences import say

HEAD = {"day": _("Date when it began"), "since": _("Outage from"), "until": _("Outage until")}
TRAYS = {"first": _("As the outage began"), "last": _("As the outage ended")}
OFFERED_FOR = timedelta(hours=12)


class OutageForm(SignedForm, QuestioningForm):
    day = DayField(label=HEAD["day"])
    since = time_field(HEAD["since"])
    until = time_field(HEAD["until"])
    span: tuple[datetime, datetime]
    #: It takes the same times as the counts that this table has entered.
    follows_counts = False

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self.chips = denominations(table)
        self._offer_times()

    @property
    def head(self) -> list[forms.BoundField]:
        return [self[name] for name in HEAD]

    def clean(self) -> None:
        values = self.cleaned_data
        if all(name in values for name in HEAD):
            with refusal_as_invalid():
                since = times.moment_on(values["since"], values["day"])
                until = times.moment_after(values["until"], since)
            self.span = true_start(self.table, since, until), until

    def _offer_times(self) -> None:
        """One outage has many tables' forms, so its times are offered once they have been typed."""
        local, now = Casino.current().local, trusted_now()
        late = RatedStretch.objects.filter(ended_with__happened_at__isnull=False).order_by("id")
        latest = late.filter(at__gte=now - OFFERED_FOR).last()
        own = late.filter(table=self.table).last()
        stretch = own if own and not (latest and own.ended_at <= latest.began_at) else latest
        self.initial["day"] = local(now).date()
        if stretch and (stretch != own or self.follows_counts):
            since = stretch.began_at
            self.initial["day"] = local(since).date()
            self.initial["since"] = times.as_written(since, since)
            self.initial["until"] = times.as_written(stretch.ended_at, since)


class CountsForm(OutageForm):
    title = _("Count after an outage")
    button = _("Book the counts")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        for tray, when in TRAYS.items():
            for name, field in stack_columns(self.chips).items():
                field.widget.attrs["aria-label"] = f"{when}: {field.label}"
                self.fields[f"{tray}-{name}"] = field

    @property
    def trays(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (str(when), [self[f"{tray}-chip_{chip}"] for chip in self.chips])
            for tray, when in TRAYS.items()
        ]

    def facts(self) -> Facts:
        return last_count_fact(self.table)

    def clean(self) -> None:
        super().clean()
        for _when, fields in self.trays:
            if all(self.cleaned_data.get(field.name, 0) is None for field in fields):
                raise forms.ValidationError(gettext("Enter both counts."))

    def book(self, change: Change) -> str:
        trays = self._chips_in("first"), self._chips_in("last")
        first = count_after(change, self.span, trays, self.signer)
        began, ended = (sum(tray.values()) for tray in trays)
        if abs(ended - began) > began // 2:
            # Until the lines are entered, nothing else can show that a count was mistyped.
            asked = gettext_noop("The tray went from {began} to {ended}. Is that right?")
            self._ask(ended, Questions(say(asked, began=Money(began), ended=Money(ended)), ""))
        self.check_answered()
        sentence = gettext_noop(
            "As the outage began: {finding} The counts are booked, and the lines can wait."
        )
        return say(sentence, finding=counts.finding_of(first))

    def _chips_in(self, tray: str) -> Chips:
        return {chip: self.cleaned_data[f"{tray}-chip_{chip}"] or 0 for chip in self.chips}
