"""Holds a round's record to the events that it cites, and plays it again."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from tables.audit.proof.offline.cards import Cards
from tables.blackjack.rules.record import Origin, RoundRecord
from tables.blackjack.rules.settlement import Wager
from tables.core.cards import parse_card
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.log.findings import Fault
from tables.machine.commands import EditCard
from tables.machine.events import Amendment, RoundStarted


class InPlay(Struct):
    """What the log has said so far of the round in play."""

    number: int
    at: datetime
    start: RoundStarted
    #: By event.
    decisions: dict[int, str] = {}
    #: The cards that each amendment put in, by event.
    amendments: dict[int, list[str]] = {}

    def columns(self, log: str) -> dict[str, Any]:
        start = self.start
        return {
            "started_at": self.at,
            "shoe__table": log,
            "shoe__number": start.shoe,
            "rule_set_id": start.rule_set_id,
            "dealer_id": start.dealer_id,
            "gaming_day": start.gaming_day,
            "shift": start.shift,
        }

    def check_record(self, record: RoundRecord, *, stands_by_itself: bool) -> None:
        script, start = record.script, self.start
        if not self.amendments and (script.bets, record.owners) != (start.bets, start.owners):
            raise Fault(Flaw.OTHER_BETS)
        dealt_by = {origin.event for origin in record.card_origins}
        for decision, origin in zip(script.decisions, record.decision_origins, strict=True):
            if (origin.source, decision) == ("implied", "stand"):
                is_logged: object = stands_by_itself
            elif origin.source == "implied":
                # An amendment may have taken out the card that stood for the hit.
                is_logged = decision == "hit" and (origin.event in dealt_by or self.amendments)
            else:
                is_logged = self.decisions.get(origin.event) == decision
            if not (is_logged or origin.event in self.amendments):
                raise Fault(Flaw.DECISION_NOT_TAKEN, event=origin.event)


def cards_put_in(amendment: Amendment) -> list[str]:
    named = [edit.card for edit in amendment.edits if isinstance(edit, EditCard)]
    return [parse_card(card) for card in named if card.strip(" ?")]


def cards_of(record: RoundRecord) -> list[tuple[str | None, Origin]]:
    cards = (*record.script.cards, *record.script.side_cards)
    return list(zip(cards, (*record.card_origins, *record.side_card_origins), strict=True))


def check_correction(
    before: RoundRecord, after: RoundRecord, event: int, named: list[str], cards: Cards
) -> None:
    """A paid round keeps its rules, and gains no card but those that the correction names."""
    if before.rules != after.rules:
        raise Fault(Flaw.RULES_CORRECTED)
    had = cards_of(before)
    gained = [card for card in cards_of(after) if card not in had]
    if any(card not in named for card, _origin in gained):
        raise Fault(Flaw.CARD_NOT_PUT_IN, event=event)
    cards.claim(gained, {event: named})


def replay(record: RoundRecord, house_win: int) -> list[Wager]:
    script = record.script
    try:
        position, wagers = record.played[0], record.replay()[1]
        used = (position.due.step, position.cards_used, position.decisions_used)
        if record.void is None and used != ("pay", len(script.cards), len(script.decisions)):
            raise Refusal(Flaw.NOT_A_WHOLE_ROUND)
    except Refusal as refusal:
        raise Fault(Flaw.NO_REPLAY, why=refusal.message) from None
    if (replayed := -sum(wager.net for wager in wagers)) != house_win:
        raise Fault(Flaw.OTHER_WIN, logged=Money(house_win), replayed=Money(replayed))
    return wagers
