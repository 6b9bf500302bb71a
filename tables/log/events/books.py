"""Events of a table's log that the machine has no part in: its books."""

from datetime import date, datetime
from typing import Annotated, Any, ClassVar

from tables.blackjack.rules.slots import FRONT
from tables.core.event import Amount, Event, floor_event
from tables.core.message import Message, Sentence
from tables.core.money import Money
from tables.core.refusal import gettext_noop as _
from tables.machine.facts import Person


class Booking(Event, frozen=True, kw_only=True):
    """Repeats a row, column for column. A column added later has the row's default here too."""

    #: The name of the row's model.
    model: ClassVar[str]
    id: int
    supervisor: str

    @property
    def into_tray(self) -> int:
        """What it adds to the worth that the tray should have."""
        return 0


class _Chips(Booking, frozen=True, kw_only=True):
    chips: dict[str, int]
    total: Amount


class _SignedChips(_Chips, frozen=True, kw_only=True):
    kind: str
    gaming_day: date
    shift: str
    dealer: str
    signer_id: int | None = None
    opener_id: int | None = None


@floor_event("tray_counted", _("Tray counted at {total}"))
class TrayCounted(_SignedChips, frozen=True, kw_only=True):
    model = "Count"
    expected: int
    balances: int
    round_number: int
    first_round: int
    last_round: int
    is_handover: bool = False
    is_rated: bool = False
    note: str = ""
    cash_in: int = 0
    paper_in: int = 0
    dealt_win: int = 0
    happened_at: datetime | None = None

    @property
    def into_tray(self) -> int:
        return self.total - self.expected


@floor_event(
    "count_differed", _("A blind count found {total}, where {expected} was expected"), "overrides"
)
class CountDiffered(Event, frozen=True):
    total: Amount
    expected: Amount
    dealer: str


@floor_event("tray_looked_at", _("A look at the tray found about {total}"))
class TrayLookedAt(Booking, frozen=True):
    model = "TrayLook"
    opener_id: int
    total: Amount


@floor_event("rated_stretch", _("A rated stretch counted, with a rated win of {win}"), "overrides")
class StretchCounted(Booking, frozen=True):
    model = "RatedStretch"
    opener_id: int
    began_with_id: int
    ended_with_id: int
    began_at: datetime
    ended_at: datetime
    gaming_day: date
    shift: str
    win: Amount
    witness: str
    reason: str

    @property
    def approved_by(self) -> str:
        return self.witness


@floor_event("slip_written", _("Slip {number} written: {kind} of {total}"))
class SlipWritten(_SignedChips, frozen=True, kw_only=True):
    model = "Slip"
    number: int
    cashier: str
    runner: str
    request_id: int | None = None
    serial: str = ""
    happened_at: datetime | None = None
    counted_in: int | None = None

    @property
    def into_tray(self) -> int:
        if self.counted_in:
            return 0
        return self.total if self.kind == "fill" else -self.total


@floor_event("slip_voided", _("Slip voided, with {witness} as witness"), "voids")
class SlipVoided(Booking, frozen=True):
    model = "SlipVoid"
    slip_id: int
    witness: str
    reason: str
    into_tray: int = 0


@floor_event(
    "goodwill_paid", _("Goodwill of {amount} paid, for incident {incident_id}"), "overrides"
)
class GoodwillPaid(Booking, frozen=True):
    """It names neither the player nor the reason, which are the incident's."""

    model = "Goodwill"
    incident_id: int
    amount: Amount
    witness: str
    opener_id: int
    gaming_day: date
    shift: str

    def wording(self) -> Sentence | str:
        given_back = _("Goodwill of {returned} given back, for incident {incident_id}")
        return given_back if self.amount < 0 else self.sentence

    def values(self, rules: Any) -> dict[str, object]:
        return {"returned": Money(-self.amount)}

    @property
    def into_tray(self) -> int:
        return -self.amount

    @property
    def approved_by(self) -> str:
        return self.witness


@floor_event("goodwill_voided", _("A goodwill payment for incident {incident_id} voided"), "voids")
class GoodwillVoided(Booking, frozen=True):
    model = "GoodwillVoid"
    goodwill_id: int
    incident_id: int
    witness: str
    into_tray: int = 0

    @property
    def approved_by(self) -> str:
        return self.witness


@floor_event("fill_requested", _("Fill request {id} made, for {total}"))
class FillRequested(_Chips, frozen=True):
    model = "FillRequest"


@floor_event("fill_issued", _("Fill request {request_id} issued by the cage, to {runner}"))
class FillIssued(Booking, frozen=True):
    model = "FillIssue"
    request_id: int
    runner: str


@floor_event("fill_cancelled", _("Fill request {request_id} cancelled"), "voids")
class FillCancelled(Booking, frozen=True):
    model = "FillCancellation"
    request_id: int
    reason: str


class _UsualBooking(Booking, frozen=True, kw_only=True):
    """An exception only if it needed a reason, as when it replaces an earlier one."""

    reason: str = ""

    @property
    def is_exception(self) -> bool:
        return bool(self.reason)


@floor_event("credit_received", _("Credit received by the cage, counted as {amount}"), "overrides")
class CreditReceived(_UsualBooking, frozen=True):
    model = "CreditReceipt"
    slip_id: int
    amount: Amount


@floor_event("drop_entered", _("Drop entered as {amount}"), "overrides")
class DropEntered(_UsualBooking, frozen=True):
    model = "Drop"
    closer_id: int
    amount: Amount
    paper: int = 0


@floor_event(
    "player_rated", _("Sitting {sitting_id} rated at an average bet of {average_bet}"), "players"
)
class PlayerRated(_UsualBooking, frozen=True):
    model = "RatingCard"
    sitting_id: int
    average_bet: Amount
    edge: int
    pace: int
    chips_in: int = 0
    chips_out: int | None = None
    came_at: datetime | None = None
    happened_at: datetime | None = None


@floor_event("entered_late", _("Entered late: {what} of {amount} at {happened_at}"), "overrides")
class EnteredLate(Event, frozen=True):
    """The two signatures for the events just before it, which make one line of a paper form."""

    what: Annotated[str, "line"]
    #: A rating's is its average bet.
    amount: Amount
    happened_at: Annotated[datetime, "moment"]
    approved_by: Person
    opener_id: int
    sitting_id: int | None = None


@floor_event("balance_slip_written", _("Balance slip {number} written for {amount}"))
class BalanceSlipWritten(Booking, frozen=True):
    model = "BalanceSlip"
    number: int
    sitting_id: int
    amount: Amount
    gaming_day: date
    shift: str


@floor_event("seat_tied", _("Sitting {sitting_id} tied to another player"), "players")
class SeatTied(Booking, frozen=True):
    model = "Tie"
    sitting_id: int
    was_id: int | None
    player_id: int
    reason: str


@floor_event("player_moved", _("{name} moved from {from_table} to {to_table}, seat {box}"))
class PlayerMoved(Event, frozen=True, omit_defaults=True):
    player: int
    name: Message | str
    from_table: str
    to_table: str
    box: int
    place: int = FRONT


@floor_event("locked_day_changed", _("Locked day {day} changed: {change}"), "overrides")
class LockedDayChanged(Event, frozen=True):
    day: date
    change: Annotated[str, "consent"]
    approved_by: str
    reason: str
