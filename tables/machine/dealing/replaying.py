"""Assumes afresh: an amended round's cards and keys are played again in the order that they came.

The hits and stands that the table had implied are thrown away. Before the last keyed decision,
which confirms them, they are worked out from that order. After it, `assuming` has the say.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, takewhile

from msgspec.structs import replace

from tables.blackjack.rules.round import Decision
from tables.blackjack.rules.script import Position, Script, positions
from tables.core.cards import count
from tables.core.refusal import Refusal
from tables.machine.commands import Decide, UnusedKeys
from tables.machine.dealing.assuming import assumed_decision, unkeyed_decision
from tables.machine.facts import Choice, Drawn, Lay
from tables.machine.move import Move
from tables.machine.state import TableState


def note_the_order(move: Move) -> None:
    """Before an amendment, marks each card with where it lies and how many keys preceded it."""
    table = move.table
    round_, dealt = table.in_play()[0], table.at("dealt")
    keys = [not choice.is_implied for choice in round_.choices]
    noted = {}
    if not round_.is_replaying:
        noted = {card.id: replace(card, keys_before=sum(keys)) for card in table.at("held")}
    for card in table.at("side"):
        noted[card.id] = replace(card, was_dealt=True, keys_before=0, lay=None)
    # A decision that went down before the card was scanned has only been overtaken by it.
    is_a_decision = isinstance(move.input.what, Decide | UnusedKeys)
    pressed_at = move.moment.server if is_a_decision else move.now
    for was, now in pairwise(table.positions()):
        if now.cards_used > was.cards_used:
            card = dealt[was.cards_used]
            lay = None if card.scanned_at > pressed_at else _lay_at(was)
            keys_before = sum(keys[: was.decisions_used])
            noted[card.id] = replace(card, was_dealt=True, keys_before=keys_before, lay=lay)
    table.cards = tuple([noted.get(card.id, card) for card in table.cards])


def assume_afresh(move: Move, stated: int | None = None) -> None:
    """If the keys fit no round, the decisions are left for the caller to refuse or drop.

    Whoever edits the decisions has `stated` the first so many, and all up to the last keyed one.
    """
    for is_afresh in (True, False) if stated is None else (False,):
        with suppress(Refusal):
            if (replay := _Replay(move.table, is_afresh, stated)).play():
                is_replaying = replay.has_keys_left and stated is None
                move.set_round(choices=replay.choices, is_replaying=is_replaying)
                return
    move.set_round(is_replaying=False)


def _lay_at(position: Position) -> Lay:
    due = position.due
    return Lay(due.box, due.hand, bool(position.round.to_deal) or due.step == "hole")


class _Replay:
    def __init__(self, table: TableState, is_afresh: bool, stated: int | None) -> None:
        self.table, self.round = table, table.in_play()[0]
        self.is_afresh, self.stated = is_afresh, stated
        self.cards = table.at("dealt") + table.at("held")
        self.made: list[Choice] = []
        self.listed = list(self.round.choices)
        #: Whether any card so far has gone to another hand than it lay on.
        self.has_shifted = False

    @property
    def has_keys_left(self) -> bool:
        is_stated = bool(self.listed) and len(self.made) < (self.stated or 0)
        return is_stated or not all(choice.is_implied for choice in self.listed)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (*self.made, *(self.listed if self.has_keys_left else ()))

    def play(self) -> bool:
        """Whether every key found its hand, or may yet when a face-down card has been shown."""
        at = self._play_on(None)
        reached = at.cards_used
        while at.due.step == "decision" and (choice := self._choice_at(at)):
            self.made.append(choice)
            reached, at = at.cards_used, self._play_on(at)
        if self.has_keys_left:
            return at.due.step in ("card", "side_card") and at.cards_used < len(self.cards)
        if self.stated is None and at.cards_used == reached:
            self._reopen_stands()
        return True

    def _reopen_stands(self) -> None:
        """Stands that no card has followed are left to `deal_on`, so that a hand may play on."""
        while self.made and self.made[-1].is_implied_stand:
            self.made.pop()

    def _play_on(self, start: Position | None) -> Position:
        reached = list(self._steps(start))
        for was, now in pairwise(reached):
            if now.cards_used > was.cards_used:
                self.has_shifted |= self.cards[was.cards_used].lay != _lay_at(was)
        return reached[-1]

    def _steps(self, start: Position | None) -> Iterator[Position]:
        """Plays only what moves cards, and takes a peek that is yet to come for no blackjack."""
        round_ = self.round
        script = Script(
            round_.bets,
            tuple([card.face for card in self.cards]),
            self.table.script(round_).side_cards,
            tuple([choice.decision for choice in self.made]),
            insurance_closed=round_.insurance_closed,
            peek=round_.peek,
        )
        for at in positions(self.table.rules, script, start):
            yield at
        if at.due.step == "peek":
            yield from positions(self.table.rules, replace(script, peek=False), at)

    def _choice_at(self, at: Position) -> Choice | None:
        card = self.cards[at.cards_used] if at.cards_used < len(self.cards) else None
        implied = list(takewhile(lambda choice: choice.is_implied, self.listed))
        if not self.has_keys_left:
            decision = self._after_the_last_key(at, card)
        elif not self.is_afresh:
            return self.listed.pop(0)
        elif not (decision := self._before_a_key(at, card, implied)):
            key, *self.listed = self.listed[len(implied) :]
            return key
        if decision is None:
            return None
        for old in implied:
            if old.decision == decision:
                self.listed.remove(old)
                break
        cause = card if card and decision == "hit" else self.cards[at.cards_used - 1]
        return Choice(decision, "implied", cause.id)

    def _after_the_last_key(self, at: Position, card: Drawn | None) -> Decision | None:
        if self.stated is not None:
            first = self.listed[0] if self.listed else None
            if first is None or first.decision != unkeyed_decision(self.table, at):
                return None
            # Whoever left it in the list has said which hand it is for.
            if first.decision == "stand" or (card and card.id == first.event):
                return first.decision
        decision = assumed_decision(self.table, at, card)
        is_on_the_felt = card and card.place == "dealt" and card.face
        return decision if decision == "stand" or is_on_the_felt else None

    def _before_a_key(
        self, at: Position, card: Drawn | None, implied: list[Choice]
    ) -> Decision | None:
        """What the hand did with no key, or None if the next key is this hand's."""
        unkeyed = unkeyed_decision(self.table, at)
        had = {choice.decision for choice in implied}
        key = self.listed[len(implied)]
        # The pit's decision was entered afterwards, so it confirms no hit that the list lacks.
        may_have_hit = "hit" in had or key.source != "corrected"
        if not (card and may_have_hit and self._came_before_the_key(at.cards_used, "hit" in had)):
            # A hand that is as it lay, and did not stand by itself then, had that key.
            return "stand" if unkeyed == "stand" and (self.has_shifted or "stand" in had) else None
        if unkeyed != "hit" and card.face and card.lay == _lay_at(at) and not self.has_shifted:
            # A high hand keeps the card that it drew, unless it would bust and then stand.
            total, _soft = count((*at.round.hand_at(at.due).cards, card.face))
            if total < 21 or key.decision != "stand":
                return "hit"
        return unkeyed

    def _came_before_the_key(self, index: int, was_a_hit: bool) -> bool:
        """A card that an edit put in is placed by its neighbours, or else by the list."""
        keys = sum(not choice.is_implied for choice in self.made)
        marks = [card.keys_before for card in self.cards]
        is_before = any(mark <= keys for mark in marks[index:] if mark is not None)
        is_after = any(mark > keys for mark in marks[: index + 1] if mark is not None)
        return was_a_hit if is_before == is_after else is_before
