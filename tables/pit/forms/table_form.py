"""A form that changes one table."""

from typing import Any
from uuid import uuid4

import msgspec
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.pins import WrongPin, staff_by_pin
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase
from tables.log.events import Refused
from tables.log.receipts import answer_to
from tables.models import Staff, Table
from tables.pit.forms.pit_form import PitForm
from tables.pit.forms.receipts import BookedOtherwise, is_new
from tables.play.store.change import Change, changing
from tables.play.store.snapshot import Snapshot
from tables.play.store.submit import submit
from tables.players.stopping import Stop


def send_or_refuse(table_code: str, actor: Actor, command: dict[str, Any]) -> Snapshot:
    verdict = submit(table_code, actor, msgspec.json.encode(command))
    if verdict.snapshot is None:
        raise Refusal("{reason}", reason=verdict.finding or verdict.error)
    return verdict.snapshot


class TableForm(PitForm):
    form_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    #: These may differ when the same form is sent again.
    not_content: tuple[str, ...] = ("pin", "shown")

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor)
        self.table = table

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, WrongPin):
            refusal.count()
        if isinstance(refusal, Stop):
            refusal = Refusal(Phrase.AS_IS, text=refusal.finding)
        super().refuse(refusal)
        # A form that was booked keeps its id until its sender has been told so.
        if isinstance(refusal, BookedOtherwise) or not self.was_sent():
            self.retype(form_id=uuid4())

    def act(self) -> str | None:
        content = {
            name: it for name, it in self.cleaned_data.items() if name not in self.not_content
        }
        with changing(self.table.code, self.actor) as change:
            if is_new(change, self.cleaned_data["form_id"], repr(content)):
                self.check_current()
                return self.book(change)
        return gettext("That was sent twice, and is booked once.")

    def book(self, change: Change) -> str:
        raise NotImplementedError

    def was_sent(self) -> bool:
        earlier = answer_to(self.table.code, self.cleaned_data["form_id"])
        return earlier is not None and not isinstance(earlier.event, Refused)

    def send(self, type_: str, **fields: Any) -> bool:
        """Sends a command under the form's id. True if it now waits for a second person."""
        if not self.was_sent():
            self.check_current()
        command = {"id": self.cleaned_data["form_id"], "type": type_, **fields}
        return send_or_refuse(self.table.code, self.actor, command).state.request is not None


class SignedForm(TableForm):
    """The supervisor signs by being signed in, and the second person with a badge and PIN."""

    badge = forms.IntegerField(
        label=_("Badge number"),
        min_value=0,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    pin = forms.CharField(
        label=_("PIN"),
        max_length=40,
        widget=forms.PasswordInput({"inputmode": "numeric", "autocomplete": "one-time-code"}),
    )
    signer: Staff
    #: The roles that may sign in a dealer's place.
    other_signers: tuple[Role, ...] = ()

    def __init__(self, request: HttpRequest, actor: Actor, table: Table) -> None:
        super().__init__(request, actor, table)
        self.initial["badge"] = table.dealer.badge if table.dealer else None

    def signers_role(self) -> Role:
        badge = min(self.cleaned_data["badge"], 2**31 - 1)
        other = Staff.objects.filter(badge=badge, role__in=self.other_signers).first()
        return Role(other.role) if other else Role.DEALER

    def act(self) -> str | None:
        badge, pin = self.cleaned_data["badge"], self.cleaned_data["pin"]
        self.signer = staff_by_pin(badge, pin, self.signers_role(), self.table.code)
        return super().act()
