"""Events of running a table: its settings, halts, calls, approvals and refusals."""

from typing import Any

from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.slots import Slot, box_and_place, slot_label
from tables.core.event import Event, Keyword, Settings, floor_event, play_event
from tables.core.message import Message, Sentence
from tables.core.refusal import gettext_noop as _
from tables.core.sentences import ABOUT_A_LIMIT
from tables.machine.facts import Edited, Person


@floor_event("table_configured", _("Limits or rules changed"), "changes")
class Configured(Event, frozen=True, kw_only=True, omit_defaults=True):
    before: Settings = {}
    after: Settings
    rule_set: str
    game: str
    options: dict[str, Any]
    #: The slots whose players keep the minimum that they had, as it rises.
    keep_minimum: tuple[Slot, ...] = ()

    def values(self, rules: Rules | None) -> dict[str, object]:
        slots = sorted(self.keep_minimum, key=box_and_place)
        return {"keep_minimum": [slot_label(slot) for slot in slots]}

    def wording(self) -> Sentence | str:
        kept = _("Limits or rules changed. Boxes keeping the old minimum: {keep_minimum}")
        return kept if self.keep_minimum else self.sentence


@floor_event("table_created", _("Table created"), "changes")
class Created(Configured, frozen=True):
    pass


@floor_event("table_switched", _("Switched to rated play"), "overrides")
class Switched(Configured, frozen=True, kw_only=True):
    witness: str = ""
    reason: str = ""

    def wording(self) -> Sentence | str:
        return self.sentence if self.after["is_switched"] else _("Switched back to dealt play")

    @property
    def approved_by(self) -> str | None:
        return self.witness or None


@floor_event("table_change_waits", _("Limits or rules set to change after the round"))
class ChangeWaits(Event, frozen=True):
    after: Settings


@floor_event("table_opened", _("Table opened"))
class Opened(Event, frozen=True):
    tray: int


@floor_event("table_closed", _("Table closed"))
class Closed(Event, frozen=True):
    tray: int


@floor_event("halted", _("Table halted"), "overrides")
class Halted(Event, frozen=True):
    reason: Message | str


@floor_event("resumed", _("Play resumed after: {halt}"), "overrides")
class Resumed(Event, frozen=True):
    halt: Message
    reason: str


@floor_event("call", _("Pit called"))
class PitCalled(Event, frozen=True, omit_defaults=True):
    purpose: str = ""

    def wording(self) -> Sentence | str:
        return {
            "dispute": _("Pit called about a dispute"),
            "correction": _("Pit called for a correction"),
            "buy_in": _("Pit called to check a buy-in"),
            "fill": _("Pit called for a fill"),
            "break": _("Pit called for a break"),
        }.get(self.purpose, self.sentence)


@floor_event("call_answered", _("Call answered"))
class CallAnswered(Event, frozen=True):
    pass


@floor_event("approval_asked", _("Approval asked for round {about}"))
class ApprovalAsked(Event, frozen=True):
    about: int
    reason: str
    changes: tuple[Edited, ...]


@floor_event("approval_given", _("Approval given for round {about}"))
class ApprovalGiven(Event, frozen=True):
    about: int
    #: None if a call stood as the asking.
    request: int | None


@floor_event("approval_declined", _("Request declined"), "overrides")
class ApprovalDeclined(Event, frozen=True):
    request: int
    declined_by: Person


@play_event("refused", _("“{action}” refused"), "refusals")
class Refused(Event, frozen=True, omit_defaults=True):
    action: Keyword
    reason: Message
    #: As in HTTP.
    status: int
    #: It was meant for a moment that had passed, or was otherwise nobody's fault.
    is_blameless: bool = False

    @property
    def is_private(self) -> bool:
        return self.reason.code in ABOUT_A_LIMIT
