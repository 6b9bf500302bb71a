"""What belongs to one seat: its player's boxes, bets and balance."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.betting import full_insurance, objection_to_even_money
from tables.blackjack.rules.record import read_record
from tables.core.money import to_decimal
from tables.machine.betting import bets_of, last_bets_of
from tables.machine.facts import Sitting
from tables.machine.players import claimable_boxes
from tables.machine.state import TableState
from tables.models import Round, Wager
from tables.play.screen_data.felt import BetView, Felt, bet_view, felt_of_record

ROUNDS_RECALLED = 10


class InsuranceOffer(Struct):
    box: int
    #: Half the bet.
    full: Decimal
    #: Any amount up to `full` may be taken.
    is_partial: bool
    taken: Decimal
    is_answered: bool
    offers_even_money: bool
    took_even_money: bool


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


def own_boxes(state: TableState, box: int) -> set[int]:
    """The boxes on the felt whose money this seat may see: never an earlier player's."""
    dealt = state.round or state.last_round
    owners = dealt.owners if dealt else {}
    if sitting := state.sitting_at_seat(box):
        own = {number for number, owner in owners.items() if owner == sitting.id}
        if state.round and not state.is_credit:
            # Named at a chip table in mid-round, the player still sees the bet in front of them.
            own |= set(sitting.boxes) - set(owners)
        return own
    return set() if state.is_credit or box in owners else {box}


def seat_of(state: TableState, box: int) -> SeatView:
    sitting = state.sitting_on(box)
    if sitting is None:
        return SeatView(box, [box], [bet_view(state.bets[box])] if box in state.bets else [])
    if sitting.boxes[0] != box:
        return SeatView(box, [], [], played_from_seat=sitting.boxes[0])
    bets = [bet_view(bet) for bet in bets_of(state, sitting)]
    if not state.is_credit:
        return SeatView(box, sorted(sitting.boxes), bets, sitting=sitting.id)
    return SeatView(
        box,
        sorted(sitting.boxes),
        bets,
        sitting=sitting.id,
        balance=to_decimal(sitting.balance),
        claimable_boxes=claimable_boxes(state, sitting),
        side_bets=list(sitting.side_bets),
        last_bets=[bet_view(bet) for bet in last_bets_of(state, sitting)],
        can_undo=any(done.owner == sitting.id for done in state.undoable),
        is_ready=state.round is None and box in state.ready,
        insurance=insurance_offers(state, sitting),
    )


def insurance_offers(state: TableState, sitting: Sitting | None = None) -> list[InsuranceOffer]:
    position = state.position
    if position is None or position.due.step != "insurance":
        return []
    rules = position.round.rules
    return [
        InsuranceOffer(
            number,
            to_decimal(full_insurance(rules, box.bet)),
            rules.partial_insurance,
            to_decimal(box.insurance),
            is_answered=number in state.ready,
            # Even money may replace insurance that was taken first.
            offers_even_money=not objection_to_even_money(
                position.round.with_box(replace(box, insurance=0)), number
            ),
            took_even_money=box.even_money,
        )
        for number, box in position.round.boxes.items()
        if not box.is_dead and (sitting is None or number in sitting.boxes)
    ]


def last_rounds_of(state: TableState, box: int) -> list[Felt]:
    """The present player's finished rounds, newest first, each with only their own boxes."""
    sitting = state.sitting_at_seat(box)
    if sitting is None:
        return []
    played = Round.objects.filter(
        id__in=Wager.objects.filter(sitting=sitting.id).values("round_id")
    )
    finished = played.exclude(status=Round.Status.PLAYING).order_by("-id")
    felts = []
    for stored in finished.values_list("record", flat=True)[:ROUNDS_RECALLED]:
        record = read_record(stored)
        felt = felt_of_record(record)
        own = [each for each in felt.boxes if record.owners.get(each.box) == sitting.id]
        felts.append(replace(felt, boxes=own))
    return felts
