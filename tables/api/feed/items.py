"""What the feed holds. A docstring here is also the type's description in OpenAPI."""

from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from tables.audit.exports.round_file import ExportedLine


class Rating(Struct):
    """For the whole stay. Wins are the house's."""

    minutes: int
    hands: int
    average_bet: Decimal
    bets: Decimal
    side_bets: Decimal
    theoretical_win: Decimal
    actual_win: Decimal
    is_estimate: bool


class Stay(Struct):
    """A closed sitting, as it is known when the feed is read. With no play, it has no rating."""

    id: int
    seat: int
    #: Over 1 for somebody who stands behind that seat's box.
    place: int
    player_id: int | None
    player: str | None
    card_number: str | None
    started_at: datetime
    ended_at: datetime | None
    rating: Rating | None


class Item(Struct, kw_only=True, tag_field="type"):
    #: The log and the number of the event, as in "T1:1520".
    id: str
    table: str | None
    at: datetime
    by: str
    by_id: str


class SittingBehind(Struct):
    """The sitting that made a bet behind. `sitting_by_box` has those of the front bets."""

    box: int
    place: int
    sitting_id: int


class Played(Item):
    round: ExportedLine
    house_win_change: Decimal
    sitting_by_box: dict[int, int]
    sittings_behind: list[SittingBehind]


class RoundItem(Played, tag="round"):
    """A round that has been paid, as it then stood."""


class Reworking(Played):
    reason: str
    asked_by: str | None
    approved_by: str | None
    sittings: list[Stay]


class CorrectionItem(Reworking, tag="correction"):
    """A paid round as it now stands, and the closed sittings whose ratings that changes."""


class VoidItem(Reworking, tag="void"):
    """A void round, which may or may not have been paid before."""


class SittingItem(Item, tag="sitting"):
    """A sitting has ended or, since then, been given another player or rating."""

    sitting: Stay


class CashItem(Item, tag="cash"):
    """Money that moved other than by play."""

    kind: str
    amount: Decimal
    source: str
    destination: str
    gaming_day: date | None
    shift: str | None
    sitting_id: int
    player_id: int | None
    paper_kind: str | None
    paper_number: str | None
    reverses: str | None
    #: Its true time, if it was entered late.
    happened_at: datetime | None


class SlipItem(Item, tag="slip"):
    """A fill or credit was written or voided, or the cage counted a credit."""

    action: Literal["written", "voided", "received"]
    number: int
    kind: str
    total: Decimal
    total_change: Decimal
    chips: dict[str, Decimal]
    gaming_day: date
    shift: str
    dealer: str
    dealer_id: int | None
    cashier: str
    runner: str
    received: Decimal | None
    reason: str
    #: The paper slip's own number and true time, if it was entered afterwards.
    serial: str | None
    happened_at: datetime | None


class GoodwillItem(Item, tag="goodwill"):
    """A tray paid chips to settle a dispute, or that was voided. Chips given back are negative."""

    action: Literal["paid", "voided"]
    incident: int
    amount: Decimal
    amount_change: Decimal
    gaming_day: date
    shift: str
    witness: str


class CountItem(Item, tag="count"):
    """A count of the tray. Its period is the id of its opener."""

    kind: str
    period: str
    is_handover: bool
    total: Decimal
    expected: Decimal | None
    variance: Decimal | None
    balances: Decimal
    chips: dict[str, Decimal]
    gaming_day: date
    shift: str
    dealer: str
    dealer_id: int | None
    note: str
    rated_win: Decimal | None


class DropItem(Item, tag="drop"):
    """What was in a period's box. It replaces any earlier drop of that period."""

    period: str
    amount: Decimal
    amount_change: Decimal
    paper: Decimal
    gaming_day: date
    shift: str
    reason: str


class AlertItem(Item, tag="alert"):
    kind: str
    text: str


AnyItem = (
    RoundItem | CorrectionItem | VoidItem | SittingItem | CashItem | SlipItem | CountItem
    | GoodwillItem | DropItem | AlertItem
)  # fmt: skip


class FeedPage(Struct):
    """An empty page means that there is nothing more for now."""

    items: list[AnyItem]
    next: str
