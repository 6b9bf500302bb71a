"""Opening an incident, and adding to one."""

from typing import Any, NamedTuple
from uuid import uuid4

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.access.scope import floor_order, within
from tables.core.actor import Actor, Role
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.forms.fields import DayField
from tables.forms.stale_pages import Facts
from tables.incidents import writing
from tables.incidents.writing import Addition
from tables.models import Alert, Incident, IncidentNote, Player, Table
from tables.pit import alerts
from tables.pit.forms.pit_form import PitForm, text_field
from tables.pit.forms.who import WhoForm
from tables.pit.incidents import from_alerts
from tables.players import finding

LONGEST_NOTE = 4000
_KINDS = {
    Incident.Kind.DISPUTE: _("A dispute or complaint, which surveillance can read too"),
    Incident.Kind.CONVERSATION: _("A conversation with a player about their play"),
    Incident.Kind.HANDOVER: _("A handover to the next shift"),
}


class Beginning(NamedTuple):
    """What is known from the page on which an incident is begun."""

    kinds: list[Incident.Kind]
    table_code: str | None = None
    round_number: int | None = None
    #: The people whom it may be about. One alone is picked already, if `is_about_them`.
    people: tuple[Player, ...] = ()
    is_about_them: bool = False
    alert: Alert | None = None


class AddingForm(PitForm):
    """Adds one note, however often it is sent."""

    form_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    text = forms.CharField(
        label=_("Note"),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4, "class": "long"}),
    )
    incident: Incident

    def act(self) -> str:
        with transaction.atomic():
            writing.lock(self.table_code())
            earlier = IncidentNote.objects.filter(form_id=self.cleaned_data["form_id"]).first()
            if earlier is None:
                self.check_current()
                return self.add()
        if Addition.of(earlier)._replace(player=None) != self.said():
            self.retype(form_id=uuid4())
            sentence = gettext_noop(
                "This form was saved once, with other words. Send it again to save these too."
            )
            raise Refusal(sentence)
        self.incident = earlier.incident
        return gettext("That was sent twice, and is saved once.")

    def table_code(self) -> str | None:
        """The table that a new incident is to name."""
        return None

    def said(self) -> Addition:
        """All but the player, who may have yet to be saved."""
        typed = set(self.cleaned_data).intersection(Addition._fields) - {"player"}
        return Addition(**{name: self.cleaned_data[name] for name in typed})

    def add(self) -> str:
        raise NotImplementedError


class DetailsForm(AddingForm):
    camera = text_field(_("Camera reference"), required=False, max_length=120)
    outcome = text_field(_("Outcome"), required=False, help_text=_("It is open until it has one."))
    follow_up_on = DayField(label=_("Follow up on"), required=False)


class NoteForm(DetailsForm):
    ends_follow_up = forms.BooleanField(label=_("It has been followed up"), required=False)

    def __init__(self, request: HttpRequest, actor: Actor, incident: Incident) -> None:
        super().__init__(request, actor)
        self.incident = incident
        if not incident.is_open:
            self.fields["outcome"].label = gettext("New outcome")
            self.fields["outcome"].help_text = gettext("The earlier one stays on record.")
        if not incident.follow_up_on:
            del self.fields["ends_follow_up"]
        if actor.role != Role.PIT:
            for name in ("outcome", "follow_up_on", "ends_follow_up"):
                self.fields.pop(name, None)

    def facts(self) -> Facts:
        now = Incident.objects.get(number=self.incident.number)
        return {gettext("The outcome"): now.outcome, gettext("The follow-up"): now.follow_up_on}

    def add(self) -> str:
        said, form_id = self.said(), self.cleaned_data["form_id"]
        writing.add_note(self.actor, self.incident.number, said, form_id)
        return gettext("Saved.")


class AboutSomebodyForm(WhoForm):
    description = None  # type: ignore[assignment]
    pick_one = _("Player")

    def __init__(self, request: HttpRequest, actor: Actor) -> None:
        super().__init__(request, actor)
        self.fields["player"].widget.attrs["class"] = "long"

    def named(self) -> Player | None:
        player = self.who()
        return player and self.saved(player)


class OpenForm(AboutSomebodyForm, DetailsForm):
    kind = forms.ChoiceField(label=_("Kind"), widget=forms.RadioSelect({"class": "long choices"}))
    table = forms.ChoiceField(label=_("Table"), required=False)
    round = forms.IntegerField(
        label=_("Round"),
        required=False,
        min_value=1,
        max_value=10**15,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    field_order = ["kind", "choice", "player", "table", "round", "text"]

    def __init__(self, request: HttpRequest, actor: Actor, beginning: Beginning) -> None:
        self.beginning, self.alert = beginning, beginning.alert
        super().__init__(request, actor)
        self._choose("kind", {it.value: _KINDS[it] for it in _KINDS if it in beginning.kinds})
        if self.alert and self.alert.table_id:
            # The alert's words are for that table's readers alone.
            self._choose("table", {self.alert.table_id: self.alert.table_id})
            self.fields["table"].required = True
        else:
            codes = Table.objects.filter(within(actor.tables, "code")).values_list(
                "code", flat=True
            )
            anywhere = {"": gettext("No one table")}
            self._choose("table", anywhere | {it: it for it in sorted(codes, key=floor_order)})
        self.fields["text"].required = self.alert is None
        self.initial = {
            "kind": beginning.kinds[0],
            "table": beginning.table_code,
            "round": beginning.round_number,
            "choice": finding.picked(beginning.people[0]) if beginning.is_about_them else "",
        }

    @property
    def alert_message(self) -> Message | None:
        return from_alerts.message_of(self.alert) if self.alert else None

    def at_hand(self) -> list[Player]:
        """Whoever was picked is still offered, though they have left the table since."""
        picked = names.tidy(self.data.get("choice", ""))
        earlier = finding.records_named(picked) if picked.startswith("@") else []
        return [*self.beginning.people, *earlier]

    def facts(self) -> Facts:
        if self.alert is None:
            return {}
        self.alert.refresh_from_db()
        return {gettext("Who has seen to the alert"): self.alert.closed_by}

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("round") and not self.cleaned_data.get("table"):
            self.add_error("round", gettext("Choose the round's table too."))

    def table_code(self) -> str | None:
        return self.cleaned_data["table"] or None

    def add(self) -> str:
        if self.alert and self.alert.closed_at is None:
            alerts.acknowledge(self.alert, self.actor)
        self.incident = writing.open_incident(
            self.actor,
            Incident.Kind(self.cleaned_data["kind"]),
            self.said()._replace(player=self.named()),
            table_code=self.table_code(),
            round_number=self.cleaned_data["round"],
            alert_message=self.alert_message,
            form_id=self.cleaned_data["form_id"],
        )
        return gettext("{incident} is on record.").format(incident=self.incident)

    def _choose(self, name: str, labels: dict[str, Any]) -> None:
        self.fields[name].choices = list(labels.items())  # type: ignore[attr-defined]


class PlayerForm(AboutSomebodyForm, AddingForm):
    """Names the player of an incident that had none, or the wrong one."""

    field_order = ["choice", "player"]

    def __init__(self, request: HttpRequest, actor: Actor, incident: Incident) -> None:
        super().__init__(request, actor)
        self.incident = incident

    def facts(self) -> Facts:
        return {gettext("The player"): Incident.objects.get(number=self.incident.number).player_id}

    def add(self) -> str:
        if (player := self.named()) is None:
            raise Refusal(gettext_noop("Give a name or a card number."))
        said = self.said()._replace(player=player)
        writing.add_note(self.actor, self.incident.number, said, self.cleaned_data["form_id"])
        return gettext("Saved.")
