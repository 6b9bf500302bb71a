"""Each Free Bet marker of a round, from when it was placed to when it was collected."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.audit.replay.steps import ReplayStep
from tables.blackjack.rules.record import RoundRecord
from tables.blackjack.rules.round import DEALER, MarkerReason
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.slots import slot_label
from tables.models import FreeBetMarker
from tables.wording.sentences import say, text_of

_FATES = {
    "win": _("Won"),
    "push": _("Pushed"),
    "lose": _("Lost"),
    "bust": _("Bust"),
    "void": _("Void"),
}


class MarkerLife(NamedTuple):
    #: The box, and the place if it is behind.
    box: str
    hand: int
    reason: MarkerReason
    worth: int
    placed: ReplayStep
    fate: str
    paid: int
    collected: ReplayStep

    @property
    def why(self) -> str:
        return str(FreeBetMarker.Reason(self.reason).label)


@dataclass
class _HandsSteps:
    split: ReplayStep | None = None
    double: ReplayStep | None = None
    last_card: ReplayStep | None = None


def marker_lives(
    record: RoundRecord, steps: list[ReplayStep], finish: ReplayStep
) -> Iterator[MarkerLife]:
    """`finish` is when the felt was cleared, which a later correction does not change."""
    round_, wagers = record.replay()
    by_box = _follow_hands(steps)
    for wager in wagers:
        if wager.kind != MAIN or not wager.free_stake:
            continue
        box, own = round_.boxes[wager.box], by_box[wager.box][wager.hand]
        hand = box.hands[wager.hand]
        for reason in hand.markers:
            yield MarkerLife(
                text_of(slot_label(wager.slot)),
                wager.hand + 1,
                reason,
                worth=box.bet_at(wager.place).amount,
                placed=getattr(own, reason),
                fate=say(_FATES[str(wager.outcome)]),
                paid=box.bet_at(wager.place).amount if wager.outcome == "win" else 0,
                collected=own.last_card if hand.is_bust and own.last_card else finish,
            )


def _follow_hands(steps: list[ReplayStep]) -> dict[int, list[_HandsSteps]]:
    """Each hand's steps, in the final order of hands, which every split changes."""
    by_box: dict[int, list[_HandsSteps]] = defaultdict(lambda: [_HandsSteps()])
    for step in steps:
        if step.due is None or step.round is None or step.due.box == DEALER:
            continue
        due, hands = step.due, by_box[step.due.box]
        if due.step == "card":
            hands[due.hand].last_card = step
        elif len(step.round.boxes[due.box].hands) > len(hands):
            hands.insert(due.hand + 1, _HandsSteps(split=step))
        elif step.round.hand_at(due).last_decision == "double":
            hands[due.hand].double = step
    return by_box
