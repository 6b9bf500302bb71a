"""Holds a round's record to the events that it cites, and plays it again."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from tables.audit.proof.offline.entries import RoundStarted, RoundTold
from tables.audit.proof.offline.findings import Fault
from tables.machine.record import RoundRecord
from tables.rules.cards import parse_card
from tables.rules.money import Money
from tables.rules.refusal import Refusal
from tables.rules.refusal import gettext_noop as _
from tables.rules.script import play
from tables.rules.settlement import Wager, wagers_of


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

    def check_record(self, record: RoundRecord) -> None:
        script, start = record.script, self.start
        if not self.amendments and (script.bets, record.owners) != (start.bets, start.owners):
            raise Fault(_("The round's record does not have the bets that it started with."))
        dealt_by = {origin.event for origin in record.card_origins}
        for decision, origin in zip(script.decisions, record.decision_origins, strict=True):
            if origin.source == "implied":
                # An amendment may have taken out the card that stood for the hit.
                is_logged = decision == "hit" and (origin.event in dealt_by or self.amendments)
            else:
                is_logged = self.decisions.get(origin.event) == decision
            if not (is_logged or origin.event in self.amendments):
                sentence = _("The round's record has a decision that event {event} did not take.")
                raise Fault(sentence, event=origin.event)
        for card, event in _corrected_cards(record):
            if card not in self.amendments.get(event, ()):
                raise _uncorrected(event)


def cards_put_in(told: RoundTold) -> list[str]:
    return [parse_card(edit.card) for edit in told.edits if edit.card.strip()]


def check_correction(before: RoundRecord, after: RoundRecord, event: int, told: RoundTold) -> None:
    """A paid round keeps its rules, and gains no card but those that the correction names."""
    if before.rules != after.rules:
        raise Fault(_("The correction changes the round's rules."))
    allowed = {*_cards(before), *((card, event) for card in cards_put_in(told))}
    for card in _cards(after):
        if card not in allowed:
            raise _uncorrected(card[1])


def replay(record: RoundRecord, house_win: int) -> list[Wager]:
    script = record.script
    try:
        if record.void is not None:
            wagers = record.replay()[1]
        else:
            position = play(record.rules, script)
            used = (position.due.step, position.cards_used, position.decisions_used)
            if used != ("pay", len(script.cards), len(script.decisions)):
                raise Refusal(_("Its cards and decisions do not make one whole round."))
            wagers = wagers_of(position.round)
    except Refusal as refusal:
        raise Fault(_("The round does not replay: {why}"), why=refusal) from None
    if (replayed := -sum(wager.net for wager in wagers)) != house_win:
        sentence = _("The log gives the house {logged}, but the replay gives it {replayed}.")
        raise Fault(sentence, logged=Money(house_win), replayed=Money(replayed))
    return wagers


def _cards(record: RoundRecord) -> list[tuple[str | None, int]]:
    cards = (*record.script.cards, *record.script.side_cards)
    origins = (*record.card_origins, *record.side_card_origins)
    return [(card, origin.event) for card, origin in zip(cards, origins, strict=True)]


def _corrected_cards(record: RoundRecord) -> list[tuple[str | None, int]]:
    origins = (*record.card_origins, *record.side_card_origins)
    events = {origin.event for origin in origins if origin.source == "corrected"}
    return [card for card in _cards(record) if card[1] in events] if events else []


def _uncorrected(event: int) -> Fault:
    return Fault(_("The round's record has a card that event {event} did not put in."), event=event)
