"""What belongs to one seat: its player's boxes, bets and balance."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack.rules.betting import full_insurance, objection_to_even_money
from tables.blackjack.rules.record import read_record
from tables.blackjack.rules.slots import FRONT, Slot, box_in, slot_at
from tables.core.money import to_decimal
from tables.machine.betting import bets_of, last_bets_of
from tables.machine.facts import AdjustedBy, Sitting
from tables.machine.players import claimable_boxes
from tables.machine.state import TableState
from tables.models import Round, Wager
from tables.play.screen_data.behind import BehindView, behind_of
from tables.play.screen_data.felt import BetView, Felt, bet_view, felts_of_record
from tables.play.screen_data.limit_notice import LimitNotice
from tables.play.screen_data.rebet import not_repeated

ROUNDS_RECALLED = 10


class InsuranceOffer(Struct, omit_defaults=True):
    box: int
    #: Half the bet.
    full: Decimal
    #: Any amount up to `full` may be taken.
    is_partial: bool
    taken: Decimal
    is_answered: bool
    offers_even_money: bool
    took_even_money: bool
    place: int = FRONT


class AdjustmentView(Struct):
    #: Later ones have higher numbers.
    event: int
    why: AdjustedBy
    round: int | None
    #: What each rose by, which may be less than nothing.
    balance: Decimal
    owed: Decimal


class Stood(Struct):
    """A hand that stood with no word from its player."""

    box: int
    total: int


class SeatView(Struct, omit_defaults=True):
    box: int
    boxes: list[int]
    bets: list[BetView]
    #: The neighbouring seat whose player has claimed this box.
    played_from_seat: int | None = None
    sitting: int | None = None
    #: Set once the sitting is named, so that the seat can ask for that person's language.
    player: int | None = None
    limit_notice: LimitNotice | None = None
    #: The player's own hands in this round, in the order of play.
    stood: list[Stood] = []
    #: The rest is for a player with a balance.
    balance: Decimal | None = None
    claimable_boxes: list[int] = []
    side_bets: list[str] = []
    last_bets: list[BetView] = []
    #: What Rebet would leave out, in words.
    not_repeated: list[str] = []
    adjustments: list[AdjustmentView] = []
    can_undo: bool = False
    is_ready: bool = False
    insurance: list[InsuranceOffer] = []
    behind: BehindView | None = None


def own_slots(state: TableState, box: int) -> set[Slot]:
    """The bets on the felt whose money this seat may see: never an earlier player's."""
    dealt = state.round or state.last_round
    owners = dealt.owners if dealt else {}
    bets = (
        state.round.bets
        if state.round
        else state.last_round.script.bets
        if state.last_round
        else ()
    )
    unnamed = [bet for bet in bets if bet.slot not in owners]
    if sitting := state.sitting_at_seat(box):
        own = {slot for slot, owner in owners.items() if owner == sitting.id}
        if state.round and not state.is_credit:
            # Named at a chip table in mid-round, the player still sees the bet in front of them.
            own |= {bet.slot for bet in unnamed if bet.player_slot in sitting.slots}
        return own
    return set() if state.is_credit else {it.slot for it in unnamed if it.player_slot == box}


def seat_of(state: TableState, box: int) -> SeatView:
    sitting = state.sitting_on(box)
    if sitting is None:
        own = [bet_view(bet) for bet in state.bets.values() if bet.player_slot == box]
        return SeatView(box, [box], own, stood=_stood(state, box))
    if sitting.boxes[0] != box:
        return SeatView(box, [], [], played_from_seat=sitting.boxes[0])
    bets = [bet_view(bet) for bet in bets_of(state, sitting)]
    if not state.is_credit:
        return SeatView(
            box,
            sorted(sitting.boxes),
            bets,
            sitting=sitting.id,
            player=sitting.player,
            stood=_stood(state, box),
        )
    return SeatView(
        box,
        sorted(sitting.boxes),
        bets,
        sitting=sitting.id,
        player=sitting.player,
        balance=to_decimal(sitting.balance),
        claimable_boxes=claimable_boxes(state, sitting),
        side_bets=list(sitting.side_bets),
        last_bets=[bet_view(bet) for bet in last_bets_of(state, sitting)],
        not_repeated=not_repeated(state, sitting),
        adjustments=[
            AdjustmentView(it.event, it.why, it.round, to_decimal(it.balance), to_decimal(it.owed))
            for it in sitting.adjustments
        ],
        can_undo=any(done.owner == sitting.id for done in state.undoable),
        is_ready=state.round is None and box in state.ready,
        insurance=insurance_offers(state, sitting),
        behind=behind_of(state, sitting),
    )


def _stood(state: TableState, box: int) -> list[Stood]:
    if state.round is None or not state.settings.stands_by_itself:
        return []
    (in_play, position), own = state.in_play(), own_slots(state, box)
    return [
        Stood(due.box, position.round.hand_at(due).total)
        for due, choice in zip(position.decided, in_play.choices, strict=False)
        if choice.is_implied_stand and slot_at(due.box) in own
    ]


def insurance_offers(state: TableState, sitting: Sitting | None = None) -> list[InsuranceOffer]:
    position = state.position
    if position is None or position.due.step != "insurance":
        return []
    felt, owners = position.round, state.in_play()[0].owners
    return [
        InsuranceOffer(
            bet.box,
            to_decimal(full_insurance(felt.rules, bet)),
            felt.rules.partial_insurance,
            to_decimal(box.insurance.get(bet.place, 0)),
            is_answered=bet.slot in state.ready,
            offers_even_money=not objection_to_even_money(felt, bet.slot),
            took_even_money=bet.place in box.even_money,
            place=bet.place,
        )
        for box in felt.boxes.values()
        for bet in box.bets
        if not box.is_dead and (sitting is None or owners.get(bet.slot) == sitting.id)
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
        own = {slot for slot, owner in record.owners.items() if owner == sitting.id}
        felt, boxes = felts_of_record(record).with_money_of(own), set(map(box_in, own))
        felts.append(replace(felt, boxes=[each for each in felt.boxes if each.box in boxes]))
    return felts
