"""Events of the dealer, the players and their money."""

from datetime import date, datetime
from typing import Annotated

from msgspec import field

from tables.blackjack.rules.slots import FRONT
from tables.core.event import Amount, Event, floor_event, play_event, routine_event
from tables.core.message import Sentence
from tables.core.refusal import gettext_noop as _
from tables.machine.facts import Person


@floor_event("dealer_changed", _("Dealer changed"))
class DealerChanged(Event, frozen=True):
    dealer: int | None
    before: str
    after: str


@floor_event("console_signed_for", _("Signed for a newly paired console"))
class ConsoleSignedFor(Event, frozen=True):
    pass


@floor_event("dealer_left", _("{name} may no longer deal here"))
class DealerLeft(Event, frozen=True):
    name: str


@floor_event("sitting_began", _("Sitting {sitting} began at seat {box}"))
class SittingBegan(Event, frozen=True, omit_defaults=True):
    sitting: int
    box: int
    player: int | None
    place: int = FRONT
    #: Its true time, here and below, if it was entered late.
    happened_at: datetime | None = None


@floor_event("player_seated", _("Sitting {sitting} seated on boxes {boxes}"))
class PlayerSeated(Event, frozen=True, omit_defaults=True):
    sitting: int
    player: int | None
    boxes: tuple[int, ...]
    place: int = FRONT

    def wording(self) -> Sentence | str:
        standing = _("Sitting {sitting} stands behind box {boxes}, in place {place}")
        return self.sentence if self.place == FRONT else standing


@floor_event("player_named", _("Sitting {sitting} is player {player}'s"))
class PlayerNamed(Event, frozen=True):
    sitting: int
    player: int


@play_event("boxes_changed", _("Sitting {sitting} plays boxes {boxes}"))
class BoxesChanged(Event, frozen=True):
    sitting: int
    boxes: tuple[int, ...]


@routine_event("side_bets_chosen", _("Sitting {sitting} chose its side bets"))
class SideBetsChosen(Event, frozen=True):
    sitting: int
    side_bets: tuple[str, ...]


@play_event("following_chosen", _("Sitting {sitting} will follow paid doubles and splits"))
class FollowingChosen(Event, frozen=True):
    sitting: int
    doubles: bool
    splits: bool

    def wording(self) -> Sentence | str:
        return {
            (True, False): _("Sitting {sitting} will follow paid doubles, and decline paid splits"),
            (False, True): _("Sitting {sitting} will follow paid splits, and decline paid doubles"),
            (False, False): _("Sitting {sitting} will decline paid doubles and splits"),
        }.get((self.doubles, self.splits), self.sentence)


@routine_event("player_ready", _("Sitting {sitting} is ready"))
class PlayerReady(Event, frozen=True):
    sitting: int


@floor_event("sitting_ended", _("Sitting {sitting} ended"))
class SittingEnded(Event, frozen=True, omit_defaults=True):
    sitting: int
    happened_at: datetime | None = None


@routine_event("money_moved", _("{purpose}: {amount} from {source} to {destination}"))
class MoneyMoved(Event, frozen=True, omit_defaults=True):
    sitting_id: int
    purpose: Annotated[str, "purpose"] = field(name="kind")
    source: Annotated[str, "account"]
    destination: Annotated[str, "account"]
    amount: Amount
    round_number: int | None
    paper_kind: Annotated[str, "paper"] = ""
    paper_number: str = ""
    reverses: int | None = None
    replaces: int | None = None
    #: The store adds these from the casino's calendar, unless an earlier entry is being mended.
    gaming_day: date | None = None
    shift: str | None = None
    happened_at: datetime | None = None
    counted_in: int | None = None

    def wording(self) -> Sentence | str:
        by_paper = _("{purpose}: {amount} from {paper_kind} {paper_number} to {destination}")
        return by_paper if self.paper_kind else self.sentence

    @property
    def into_balance(self) -> int:
        return self.amount * ((self.destination == "balance") - (self.source == "balance"))

    @property
    def into_debt(self) -> int:
        return self.amount * ((self.source == "owed") - (self.destination == "owed"))

    @property
    def into_tray(self) -> int:
        if self.counted_in:
            return 0
        # Tips, and balances sent to the cage, leave the tray in chips.
        is_paid_out = self.destination in ("chips", "tips", "cage")
        return self.amount * ((self.source == "chips") - is_paid_out)


@floor_event("buy_in_reversed", _("Seat {box}'s buy-in of {amount} reversed"), "voids")
class BuyInReversed(Event, frozen=True, omit_defaults=True):
    box: int
    amount: Amount
    asked_by: Person
    approved_by: Person
    place: int = FRONT


@floor_event("tip_signed", _("Tip of {amount} taken from seat {box}'s balance"), "overrides")
class TipSigned(Event, frozen=True, omit_defaults=True):
    box: int
    amount: Amount
    asked_by: Person
    approved_by: Person
    place: int = FRONT


@floor_event(
    "paper_signed",
    _("{paper_kind} {paper_number} of {amount} signed for, at seat {box}"),
    "overrides",
)
class PaperSigned(Event, frozen=True, omit_defaults=True):
    box: int
    amount: Amount
    paper_kind: Annotated[str, "paper"]
    paper_number: str
    asked_by: Person
    approved_by: Person
    place: int = FRONT
