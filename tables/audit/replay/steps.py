"""A round one step at a time: what happened, who did it, when and how."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.record import Origin, RoundRecord
from tables.blackjack.rules.round import DEALER, Box, Due, Round
from tables.blackjack.rules.script import Position, Script, positions
from tables.blackjack.rules.settlement import wagers_of
from tables.blackjack.rules.slots import FRONT, box_and_place, slot_label
from tables.core.event import Event
from tables.core.money import Money
from tables.log import events as e
from tables.log.entries import Entry
from tables.machine.prompts import place_name
from tables.play.screen_data.felt import Felt, Felts, felts_of_record, total_text
from tables.wording.edits import change_text
from tables.wording.rounds import SOURCES, bet_text, card_text
from tables.wording.sentences import say

_DECISIONS = {
    "hit": _("{place} hits on {total}"),
    "stand": _("{place} stands on {total}"),
    "double": _("{place} doubles on {total}"),
    "split": _("{place} splits"),
    "surrender": _("{place} surrenders on {total}"),
}
#: The event behind each step that is neither a card nor a decision.
_EVENT_KINDS: dict[str, type[Event]] = {
    "insurance": e.InsuranceClosed,
    "peek": e.PeekAnswered,
    "turn": e.HoleTurned,
}


class ReplayStep(NamedTuple):
    text: str
    felt: Felt
    #: What the round was waiting for, and how it then stood. None at the start and the end.
    due: Due | None = None
    round: Round | None = None
    #: None for what Cutcard worked out by itself.
    entry: Entry[Event] | None = None
    source: str = ""

    @property
    def at(self) -> datetime | None:
        return self.entry.at if self.entry else None

    @property
    def by(self) -> str:
        """An approved step is its approver's, whoever's screen or token carried it."""
        event = self.entry.event if self.entry else None
        if isinstance(event, e.Amendment) and event.approved_by:
            return event.approved_by.name
        return self.entry.by if self.entry else ""

    @property
    def how(self) -> str:
        return str(SOURCES.get(self.source, ""))

    @property
    def correction(self) -> str:
        """What stood here before, if this card or decision was put right."""
        event = self.entry.event if self.entry and self.source else None
        changes = event.changes if isinstance(event, e.Amendment) else ()
        return "; ".join(
            change_text(each, self.round.rules if self.round else None) for each in changes
        )


def steps_of(
    record: RoundRecord, journal: Mapping[int, Entry[Event]], ending: Entry[Event] | None
) -> list[ReplayStep]:
    """`journal` has the round's events by number, and `ending` is the one that holds `record`."""
    latest = {type(entry.event): entry for entry in journal.values()}
    played = list(positions(record.rules, record.script))
    staked = [bet_text(bet, record.rules) for bet in record.script.bets]
    bets = say(_("Bets on {bets}"), bets="; ".join(staked))
    return [
        ReplayStep(bets, _felt(record, played[0]), entry=latest.get(e.RoundStarted)),
        *_play(record, played, journal, latest),
        ReplayStep(_ending_text(record, ending), felts_of_record(record).whole(), entry=ending),
    ]


def _play(
    record: RoundRecord,
    played: list[Position],
    journal: Mapping[int, Entry[Event]],
    latest: Mapping[type[Event], Entry[Event]],
) -> Iterator[ReplayStep]:
    amendments = {
        it.cause: it
        for it in journal.values()
        if it.cause and isinstance(it.event, e.Amendment) and it.event.edits
    }
    for before, after in pairwise(played):
        step = ReplayStep(
            _text(record, before, after), _felt(record, after), before.due, after.round
        )
        if origin := _origin(record, before, was_turned=e.HoleTurned in latest):
            entry = journal.get(origin.event)
            # A card that an amendment put in is shown with that amendment.
            if entry and isinstance(entry.event, e.CardDrawn):
                entry = amendments.get(entry.cause or 0, entry)
            yield step._replace(entry=entry, source=origin.source)
        else:
            yield step._replace(entry=latest.get(_EVENT_KINDS[before.due.step]))


def _origin(record: RoundRecord, before: Position, *, was_turned: bool) -> Origin | None:
    match before.due.step:
        case "card" | "hole":
            return record.card_origins[before.cards_used]
        case "side_card":
            return record.side_card_origins[len(before.round.side_cards)]
        case "decision":
            return record.decision_origins[before.decisions_used]
        case "turn" if not was_turned:
            # A hole card that the shoe did not read is turned by keying it in.
            return record.card_origins[before.hole_index or 0]
    return None


def _text(record: RoundRecord, before: Position, after: Position) -> str:
    round_, due = after.round, before.due
    match due.step:
        case "card":
            return _card_text(round_, due)
        case "decision":
            return _decision_text(record.script.decisions[before.decisions_used], before, after)
        case "hole":
            return say(_("Hole card to the dealer, face down"))
        case "side_card":
            return say(_("Side card {card}"), card=card_text(round_.side_cards[-1]))
        case "insurance":
            return _insurance_text(record.script)
        case "peek":
            has_it = round_.peeked_blackjack
            return say(_("Peek: blackjack") if has_it else _("Peek: no blackjack"))
    card, total = card_text(round_.dealer[-1]), total_text(round_.dealer)
    return say(_("The dealer turns {card}: {total}"), card=card, total=total)


def _card_text(round_: Round, due: Due) -> str:
    hand = None if due.box == DEALER else round_.hand_at(due)
    cards = hand.cards if hand else round_.dealer
    return say(
        _("{card} to {place}: {total}") if len(cards) > 1 else _("{card} to {place}"),
        card=card_text(cards[-1]),
        place=place_name(round_, due),
        total=total_text(cards, from_split=bool(hand and hand.from_split)),
    )


def _decision_text(decision: str, before: Position, after: Position) -> str:
    due = before.due
    hand = before.round.hand_at(due)
    total = total_text(hand.cards, from_split=hand.from_split).lower()
    text = say(
        _DECISIONS[decision], place=capfirst(say(place_name(before.round, due))), total=total
    )
    was, now = (each.round.boxes[due.box] for each in (before, after))
    paid = {place: _staked(now, place) - _staked(was, place) for place in hand.stakes}
    if paid[FRONT]:
        own = say(_("{decision}, for {amount} more"), decision=text, amount=Money(paid.pop(FRONT)))
        return ". ".join([own, *(_following_text(*each) for each in paid.items())])
    if decision not in ("double", "split"):
        return text
    if len(paid) > 1:
        sentence = _("{decision}, with a Free Bet marker each for places {places}")
        return say(sentence, decision=text, places=", ".join(map(str, paid)))
    return say(_("{decision}, with a Free Bet marker"), decision=text)


def _staked(box: Box, place: int) -> int:
    return sum(hand.stakes.get(place, 0) for hand in box.hands)


def _following_text(place: int, paid: int) -> str:
    sentence = _("Place {place} follows for {amount}") if paid else _("Place {place} declines")
    return say(sentence, place=place, amount=Money(paid))


def _insurance_text(script: Script) -> str:
    stakes = [
        say(_("{amount} on box {box}"), box=slot_label(slot), amount=Money(script.insurance[slot]))
        for slot in sorted(script.insurance, key=box_and_place)
    ]
    stakes += [
        say(_("even money on box {box}"), box=slot_label(slot))
        for slot in sorted(script.even_money, key=box_and_place)
    ]
    return say(_("Insurance: {stakes}"), stakes="; ".join(stakes) or say(_("none taken")))


def _ending_text(record: RoundRecord, ending: Entry[Event] | None) -> str:
    if record.void is not None:
        return say(_("Void: every stake goes back"))
    was_corrected = ending and isinstance(ending.event, e.AmendedWithApproval)
    return say(_("Settled again, as corrected") if was_corrected else _("Paid and finished"))


def _felt(record: RoundRecord, position: Position) -> Felt:
    return Felts(record.number, position.round, wagers_of(position.round), position.due).whole()
