"""What a seat is told about betting behind. None of it depends on another's stake."""

from typing import Literal

from msgspec import Struct

from tables.blackjack.rules.decisions import paid_decisions
from tables.blackjack.rules.round import Bet, Decision
from tables.blackjack.rules.slots import FRONT, place_in
from tables.core.refusal import Refusal
from tables.machine import places, players
from tables.machine.facts import Choice, SentBack, Sitting
from tables.machine.state import TableState

Response = Literal["followed", "unwilling", "short", "declined_for_you"]


class PaidDecision(Struct):
    """A paid double or split of a hand that the player's bet behind was on."""

    box: int
    decision: Decision
    response: Response


class BehindView(Struct):
    #: Where a bet behind may be placed or changed now, if the box's maximum has room for it.
    open_boxes: list[int]
    #: For each decision that can cost a stake under these rules.
    follows: dict[Decision, bool]
    #: This round's, in order.
    paid_decisions: list[PaidDecision]
    sent_back: list[SentBack]


def behind_of(state: TableState, sitting: Sitting) -> BehindView | None:
    if state.rules.bets_per_box == 1:
        return None
    boxes = sorted({bet.box for bet in state.bets.values()})
    return BehindView(
        [box for box in boxes if _has_a_place(state, sitting, box)],
        {decision: decision not in sitting.declines for decision in paid_decisions(state.rules)},
        _paid_decisions(state, sitting),
        [it for it in sitting.sent_back if it.round == state.round_number],
    )


def _has_a_place(state: TableState, sitting: Sitting, box: int) -> bool:
    try:
        bet = places.behind_for(state, sitting, Bet(box, 0, place=FRONT + 1))
        places.check_one_place_each(state, box, (state.bets | {bet.slot: bet}).values())
    except Refusal:
        return False
    return True


def _paid_decisions(state: TableState, sitting: Sitting) -> list[PaidDecision]:
    owners = state.round.owners if state.round else {}
    # The round is replayed for each seat, so spare those with no bet behind.
    if not any(owner == sitting.id and place_in(slot) != FRONT for slot, owner in owners.items()):
        return []
    return [
        PaidDecision(it.due.box, it.choice.decision, _response(it.choice, sitting, it.place))
        for it in players.asked_so_far(state)
        if it.sitting == sitting.id
    ]


def _response(choice: Choice, sitting: Sitting, place: int) -> Response:
    if place not in choice.declined:
        return "followed"
    return next((it.why for it in choice.excused if it.sitting == sitting.id), "declined_for_you")
