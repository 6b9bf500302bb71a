"""Holds a round's record to the events that it cites, and plays it again."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any

from msgspec import Struct

from tables.audit.proof.offline.cards import Cards
from tables.blackjack.rules.record import Origin, RoundRecord
from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.settlement import Wager
from tables.blackjack.rules.slots import Slot
from tables.core.cards import parse_card
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Flaw
from tables.log.findings import Fault
from tables.machine.commands import EditBet, EditCard, EditDecision, EditPlay, EditSkipped
from tables.machine.events import Amendment, Decided, RoundStarted

#: The event behind a decision, and the places that did not follow it.
Declines = set[tuple[int, tuple[int, ...]]]


class InPlay(Struct):
    """What the log has said so far of the round in play."""

    number: int
    at: datetime
    start: RoundStarted
    #: By event.
    decisions: dict[int, str] = {}
    #: The cards that each amendment put in, by event.
    amendments: dict[int, list[str]] = {}
    declines: Declines = set()
    #: The boxes whose bets were amended. None in a check that an earlier release began.
    edited: set[int] | None = None
    #: Somebody has taken a box, so even an undo may have made its bet theirs.
    has_newcomer: bool = False

    def decide(self, event: int, decided: Decided) -> None:
        self.decisions[event] = decided.decision
        self.declines.add((event, decided.declined))

    def amend(self, event: int, amendment: Amendment) -> None:
        self.amendments[event] = cards_put_in(amendment)
        self.declines |= _declines_named(event, amendment)
        if self.edited is not None:
            self.edited |= _boxes_edited(amendment)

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
        is_as_started = (script.bets, record.owners) == (start.bets, start.owners)
        if not (is_as_started or self.amendments or self.has_newcomer):
            raise Fault(Flaw.OTHER_BETS)
        if self.edited is not None:
            if not _keeps_bets(record, start.bets, start.owners, self.edited):
                raise Fault(Flaw.OTHER_BETS)
            if not self.edited:
                _check_declines(record, self.declines)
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
    before: RoundRecord, after: RoundRecord, event: int, amendment: Amendment, cards: Cards
) -> None:
    """A paid round keeps its rules, and has no card or bet but those that the correction names."""
    if before.rules != after.rules:
        raise Fault(Flaw.RULES_CORRECTED)
    edited = _boxes_edited(amendment)
    if not _keeps_bets(after, before.script.bets, before.owners, edited):
        raise Fault(Flaw.BET_NOT_EDITED)
    if not edited:
        _check_declines(after, _declines_of(before) | _declines_named(event, amendment))
    had, named = cards_of(before), cards_put_in(amendment)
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


def _boxes_edited(amendment: Amendment) -> set[int]:
    """The bets on these may have moved up, and their owners and declines with them."""
    return {edit.box for edit in amendment.edits if isinstance(edit, EditBet | EditSkipped)}


def _keeps_bets(
    record: RoundRecord, bets: Iterable[Bet], owners: Mapping[Slot, int], edited: Collection[int]
) -> bool:
    """An amendment may give a bet that was nobody's to somebody who has since been seated."""
    kept = [bet for bet in bets if bet.box not in edited]
    return kept == [bet for bet in record.script.bets if bet.box not in edited] and all(
        record.owners.get(bet.slot) == owners[bet.slot] for bet in kept if bet.slot in owners
    )


def _declines_named(event: int, amendment: Amendment) -> Declines:
    named = [edit.declined for edit in amendment.edits if isinstance(edit, EditDecision)]
    for edit in amendment.edits:
        named += [each.declined for each in edit.decisions] if isinstance(edit, EditPlay) else []
    return {(event, tuple(sorted(set(declined)))) for declined in named}


def _declines_of(record: RoundRecord) -> Declines:
    origins, declined = enumerate(record.decision_origins), record.script.declined
    return {(origin.event, declined.get(index, ())) for index, origin in origins}


def _check_declines(record: RoundRecord, logged: Declines) -> None:
    """A decision that no event names was implied, and nobody can have declined it."""
    for event, places in sorted(_declines_of(record) - logged):
        if places or event in dict(logged):
            raise Fault(Flaw.OTHER_DECLINES, event=event)
