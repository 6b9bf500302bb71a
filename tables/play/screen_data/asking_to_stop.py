"""Whom the dealer is to ask to stop. Players can see the console, so no limit is named."""

from django.utils.translation import ngettext

from tables.blackjack.rules.slots import Slot, box_and_place, slot_label
from tables.core.message import joined
from tables.core.sentences import Phrase
from tables.models import Casino
from tables.models.player_limit import Limit
from tables.play.store.snapshot import Snapshot
from tables.wording.sentences import text_of


def asks_to_stop(snapshot: Snapshot) -> list[str]:
    state, cautions = snapshot.state, snapshot.stored.cautions
    stopped = {
        sitting.home: caution.limit
        for sitting in state.sittings.values()
        if (caution := cautions.get(sitting.id)) and caution.must_stop
    }
    uncarded = {slot for slot, limit in stopped.items() if limit == Limit.CARD_ONLY}
    if Casino.current().is_card_only:
        down = state.round.bets if state.round else state.bets.values()
        uncarded |= {bet.slot for bet in down if not state.bettor_of(bet)}
    asks = []
    if slots := stopped.keys() - uncarded:
        sentence = ngettext(
            "Quietly ask seat {box} to stop.", "Quietly ask seats {box} to stop.", len(slots)
        )
        asks.append(sentence.format(box=_listed(slots)))
    if uncarded:
        sentence = ngettext(
            "Ask seat {box} for a card, or to stop.",
            "Ask seats {box} for cards, or to stop.",
            len(uncarded),
        )
        asks.append(sentence.format(box=_listed(uncarded)))
    return asks


def _listed(slots: set[Slot]) -> str:
    return text_of(joined(Phrase.COMMA, map(slot_label, sorted(slots, key=box_and_place))))
