"""What belongs to one seat: its player's boxes, bets and balance."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from tables.machine.record import read_record
from tables.models import Round, Sitting
from tables.rules.betting import full_insurance
from tables.rules.money import to_decimal
from tables.shell.betting import bets_of, last_bets_of
from tables.shell.boxes import claimable_boxes, sitting_at_seat
from tables.shell.snapshot import Snapshot
from tables.views.felt import BetView, Felt, bet_view, felt_of_record

ROUNDS_RECALLED = 10


class InsuranceOffer(Struct):
    box: int
    #: Half the bet.
    full: Decimal
    #: Any amount up to `full` may be taken.
    is_partial: bool
    taken: Decimal
    is_answered: bool


class SeatView(Struct, omit_defaults=True):
    box: int
    boxes: list[int]
    bets: list[BetView]
    #: The neighbouring seat whose player has claimed this box.
    played_from_seat: int | None = None
    sitting: int | None = None
    #: The rest is for a player with a balance.
    balance: Decimal | None = None
    claimable_boxes: list[int] = []
    side_bets: list[str] = []
    last_bets: list[BetView] = []
    can_undo: bool = False
    is_ready: bool = False
    insurance: list[InsuranceOffer] = []


def own_boxes(snapshot: Snapshot, box: int) -> set[int]:
    """The boxes on the felt whose money this seat may see: never an earlier player's."""
    dealt = snapshot.state.play or snapshot.state.last_round
    owners = dealt.owners if dealt else {}
    if sitting := sitting_at_seat(snapshot, box):
        own = {number for number, owner in owners.items() if owner == sitting.id}
        if snapshot.state.play and not snapshot.table.is_credit:
            # Named at a chip table in mid-round, the player still sees the bet in front of them.
            own |= set(sitting.boxes) - set(owners)
        return own
    return set() if snapshot.table.is_credit or box in owners else {box}


def seat_of(snapshot: Snapshot, box: int) -> SeatView:
    layout, sitting = snapshot.state.layout, snapshot.sitting_on(box)
    if sitting is None:
        return SeatView(box, [box], [bet_view(layout.bets[box])] if box in layout.bets else [])
    if sitting.home_box != box:
        return SeatView(box, [], [], played_from_seat=sitting.home_box)
    bets = [bet_view(bet) for bet in bets_of(snapshot, sitting)]
    if not snapshot.table.is_credit:
        return SeatView(box, sorted(sitting.boxes), bets, sitting=sitting.id)
    return SeatView(
        box,
        sorted(sitting.boxes),
        bets,
        sitting=sitting.id,
        balance=to_decimal(sitting.balance),
        claimable_boxes=claimable_boxes(snapshot, sitting),
        side_bets=sitting.side_bets,
        last_bets=[bet_view(bet) for bet in last_bets_of(snapshot, sitting)],
        can_undo=bool(layout.history.get(sitting.id)),
        is_ready=snapshot.stage == "bets" and box in layout.ready,
        insurance=insurance_offers(snapshot, sitting),
    )


def insurance_offers(snapshot: Snapshot, sitting: Sitting | None = None) -> list[InsuranceOffer]:
    position = snapshot.position
    if position is None or position.due.step != "insurance":
        return []
    rules = position.round.rules
    return [
        InsuranceOffer(
            number,
            to_decimal(full_insurance(rules, box.bet)),
            rules.partial_insurance,
            to_decimal(box.insurance),
            is_answered=number in snapshot.state.layout.ready,
        )
        for number, box in position.round.boxes.items()
        if not box.is_dead and (sitting is None or number in sitting.boxes)
    ]


def last_rounds_of(snapshot: Snapshot, box: int) -> list[Felt]:
    """The present player's finished rounds, newest first, each with only their own boxes."""
    sitting = sitting_at_seat(snapshot, box)
    if sitting is None:
        return []
    played = Round.objects.filter(id__in=sitting.wagers.values("round_id"))
    finished = played.exclude(status=Round.Status.PLAYING).order_by("-id")
    felts = []
    for stored in finished.values_list("record", flat=True)[:ROUNDS_RECALLED]:
        record = read_record(stored)
        felt = felt_of_record(record)
        own = [each for each in felt.boxes if record.owners.get(each.box) == sitting.id]
        felts.append(replace(felt, boxes=own))
    return felts
