"""The head of the paper form: when the server was lost, and a chip table's two counts."""

from datetime import datetime, timedelta

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables.cage import counts
from tables.cage.chips import denominations
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase
from tables.core.two_people import check_is_another_person
from tables.forms.fields import DayField, refusal_as_invalid
from tables.forms.stale_pages import Facts
from tables.models import Casino, Count, RatedStretch, Table
from tables.models.clock import trusted_now
from tables.pit.catching_up import doubts, times
from tables.pit.catching_up.late_counts import Tray, check_last, count_after, expected_at_first
from tables.pit.catching_up.lines import stack_columns, time_field
from tables.pit.catching_up.outage import opener_during, true_start
from tables.pit.forms.pit_form import text_field
from tables.pit.forms.table_form import SignedForm
from tables.pit.forms.tray import RecountingForm, last_count_fact
from tables.play.store.change import Change
from tables.wording.events import moment_text
from tables.wording.sentences import say

HEAD = {"day": _("Date when it began"), "since": _("Outage from"), "until": _("Outage until")}
TRAYS = {"first": _("As the outage began"), "last": _("As the outage ended")}
OFFERED_FOR = timedelta(hours=12)


class OutageForm(SignedForm):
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

    def check_times(self, opener: Count) -> None:
        """Refuses unlikely times until they are ticked. The tick lapses if they change."""
        if not (questions := list(doubts.questions_on_times(opener, *self.span))):
            return
        first, last = map(moment_text, self.span)
        answer, label = f"{first} {last}", gettext("The outage ran from {first} to {last}.")
        self.fields["times_are_right"] = forms.ChoiceField(
            label=gettext("Are the times right?"),
            required=False,
            choices=[(answer, label.format(first=first, last=last))],
            widget=forms.RadioSelect({"class": "long choices"}),
        )
        if self.data.get("times_are_right") != answer:
            raise Refusal(Phrase.AS_IS, text=" ".join(questions))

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


class CountsForm(OutageForm, RecountingForm):
    title = _("Count after an outage")
    button = _("Book the counts")

    first_note = text_field(
        _("Note on the first count"),
        required=False,
        help_text=_("Why it differs from what the tray should have held, if it does."),
    )
    last_note = text_field(
        _("Note on the second count"),
        required=False,
        help_text=_("Why it is far from the first, if it is."),
    )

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
        check_is_another_person(self.signer, change.actor)
        began, ended = map(self._tray, TRAYS)
        opener = opener_during(change, *self.span)
        expected = expected_at_first(change, opener, self.span[0], began)
        self.check_times(opener)
        if began.total != expected and not began.note:
            differs = say(counts.Differs(began.total, expected))
            why = Refusal(Phrase.AS_IS, text=f"{TRAYS['first']}: {differs}")
            return self.ask_for_recount(change, began.total, expected, why)
        check_last(began, ended)
        first = count_after(change, self.span, (began, ended), self.signer)
        sentence = gettext_noop(
            "As the outage began: {finding} The counts are booked, and the lines can wait."
        )
        return say(sentence, finding=counts.finding_of(first))

    def _tray(self, tray: str) -> Tray:
        chips = {chip: self.cleaned_data[f"{tray}-chip_{chip}"] or 0 for chip in self.chips}
        return Tray(chips, self.cleaned_data[f"{tray}_note"].strip())
