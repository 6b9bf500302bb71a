"""Where a table stands: its facts, and what follows from them. No face-down value is here."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from tables.blackjack.rules.record import Origin, RoundRecord
from tables.blackjack.rules.round import Bet, RoundStage
from tables.blackjack.rules.ruleset import Rules, house_options
from tables.blackjack.rules.script import Position, Script, play, positions
from tables.blackjack.rules.settlement import Wager, wagers_of
from tables.blackjack.rules.slots import FRONT, Slot, box_and_place, box_in, place_in
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.machine import facts
from tables.machine.facts import Drawn, Place, RoundInPlay, Sitting
from tables.machine.sensed import Sensing

Stage = Literal["shuffle", "burn", "bets"] | RoundStage


class _Played(Struct):
    """How far this very round and these very cards get."""

    round: RoundInPlay
    cards: tuple[Drawn, ...]
    script: Script
    position: Position
    wagers: list[Wager] | None
    #: The round's first positions, as far as anybody has asked for them.
    trail: list[Position]


class TableState(Struct, omit_defaults=True, kw_only=True, dict=True):
    """Only a step's own draft is ever assigned to."""

    settings: facts.Settings
    rules: Rules
    rule_set_name: str
    next_terms: facts.NextTerms | None = None
    #: Why the table is on rated play, and when it last came back from that.
    switch_reason: str = ""
    switched_back_at: float = 0
    #: Rises with each change to the game.
    seq: int = 0
    #: How many of those changes moved a round on or amended it, and the `seq` of the latest.
    plays: int = 0
    played_at: int = 0
    is_open: bool = False
    dealer: facts.Person | None = None
    #: The dealer is no longer on the staff, and may only finish the round.
    dealer_has_left: bool = False
    #: The identity of the paired console at which a dealer has given their badge and PIN.
    paired_console: str = ""

    shoe: facts.Shoe | None = None
    shoes_used: int = 0
    #: Every card that is out of the shoe and not in an ended round. Each place keeps its order.
    cards: tuple[Drawn, ...] = ()
    #: Why the held cards wait with no question asked: drawn early, or set loose by an undo.
    keeping: Literal["next_card", "undone"] | None = None
    #: Each card that comes takes this on, until a decision is keyed or the round ends.
    doubt: facts.Doubt | None = None

    #: The bets for the next round. A box's places may have gaps, until the deal.
    bets: dict[Slot, Bet] = {}
    #: Who has finished betting or, once the round starts, has answered on insurance.
    ready: frozenset[Slot] = frozenset()
    round: RoundInPlay | None = None
    last_round: RoundRecord | None = None
    #: Each slot's latest bet and who made it, for "same bets".
    last_bets: dict[Slot, tuple[Bet, int | None]] = {}
    #: A minimum from before it rose, and whose it is. None is an unnamed player's.
    kept_minimums: dict[Slot, tuple[int, int | None]] = {}
    undoable: tuple[facts.Undoable, ...] = ()

    sittings: dict[int, Sitting] = {}
    #: What each balance has gained or lost so far over the current round.
    booked: dict[int, int] = {}
    differences: tuple[facts.Difference, ...] = ()

    notice: Message | None = None
    decide_by: float | None = None
    #: What the pit typed as it stopped play, or why the server stopped it.
    halt: Message | str = ""
    fault: facts.Fault | None = None
    call: facts.Call | None = None
    request: facts.Request | None = None
    #: By recent round, what the players have gained from changes that nobody but the pit saw.
    given_on_calls: dict[int, int] = {}
    hardware: facts.Hardware = facts.Hardware()
    sensing: Sensing = Sensing()
    last_card: facts.LastCard | None = None
    #: A keypad's latest key, for the double-tap guard.
    last_press: tuple[str, facts.Moment] | None = None

    def draft(self) -> "TableState":
        draft = replace(self)
        draft.__dict__.update(self.__dict__)
        return draft

    @property
    def is_credit(self) -> bool:
        return self.settings.kind == "credit"

    @property
    def is_rated(self) -> bool:
        """At a rated table, only the players and buy-ins that a supervisor enters are known."""
        return self.settings.kind == "rated" or self.settings.is_switched

    @property
    def records_rounds(self) -> bool:
        return self.is_open and not self.is_rated

    @property
    def round_number(self) -> int:
        """The round in play, or the one about to be dealt."""
        if self.round:
            return self.round.number
        return self.last_round.number + 1 if self.last_round else 1

    @property
    def is_halted(self) -> bool:
        awaits_approval = self.request and self.round and self.request.round == self.round.number
        return bool(self.halt or self.fault or awaits_approval)

    @property
    def is_stopped(self) -> bool:
        return not self.is_open or self.is_halted

    @property
    def keeps_readings_waiting(self) -> bool:
        return self.hardware.needs_check or self.sensing.is_waiting

    @property
    def has_dealer(self) -> bool:
        return self.dealer is not None and not self.dealer_has_left

    @property
    def stage(self) -> Stage:
        """What the game needs next, whatever check or halt stands in front of it."""
        if self.round:
            return self._played(self.round).position.due.step
        if self.shoe is None or self.shoe.is_finished or self.shoe.is_cut:
            return "shuffle"
        return "burn" if self.shoe.owes_burn else "bets"

    @property
    def position(self) -> Position | None:
        return self._played(self.round).position if self.round else None

    @property
    def wagers(self) -> list[Wager]:
        if self.round is None:
            return []
        played = self._played(self.round)
        if played.wagers is None:
            played.wagers = wagers_of(played.position.round)
        return played.wagers

    @property
    def hole(self) -> Drawn | None:
        index = self._played(self.round).position.hole_index if self.round else None
        return None if index is None else self.at("dealt")[index]

    def in_play(self) -> tuple[RoundInPlay, Position]:
        if self.round is None:
            raise Refusal(Why.NO_ROUND)
        return self.round, self._played(self.round).position

    def positions(self) -> list[Position]:
        """The round in play before its first card, and after each step since."""
        played = self._played(self.in_play()[0])
        known, start = played.trail[:-1], played.trail[-1] if played.trail else None
        played.trail = known + _reached(self.rules, played.script, start)
        return list(played.trail)

    def before_each_decision(self) -> dict[int, Position]:
        """The round in play as each decision fell due, by that decision's index."""
        return {it.decisions_used: it for it in self.positions() if it.due.step == "decision"}

    def at(self, place: Place) -> list[Drawn]:
        return [card for card in self.cards if card.place == place]

    def loose_cards(self) -> list[Drawn]:
        """The held cards, and those that wait only behind a question about them."""
        backlog = () if self.keeps_readings_waiting else self.hardware.backlog
        behind = {each.card for each in backlog if not each.from_side_reader}
        return self.at("held") + [card for card in self.at("waiting") if card.id in behind]

    def sitting_on(self, box: int, place: int = FRONT) -> Sitting | None:
        sittings = self.sittings.values()
        return next((it for it in sittings if box in it.boxes and it.place == place), None)

    def sitting_at_seat(self, box: int | None, place: int = FRONT) -> Sitting | None:
        """The person who is there, as against a neighbour who plays its box."""
        sitting = self.sitting_on(box or 0, place)
        return sitting if sitting and sitting.boxes[0] == box else None

    def bettor_of(self, bet: Bet) -> Sitting | None:
        """Whose bet it is, until the deal fixes that in the round's `owners`."""
        return self.sitting_on(*box_and_place(bet.player_slot))

    def script(self, round_: RoundInPlay) -> Script:
        covers, choices = round_.insurance, round_.choices
        return Script(
            round_.bets,
            tuple([card.face for card in self.cards if card.place == "dealt"]),
            tuple([card.face for card in self.cards if card.place == "side" and card.face]),
            tuple([choice.decision for choice in choices]),
            {slot: it for slot, it in covers.items() if isinstance(it, int)} if covers else {},
            round_.insurance_closed,
            round_.peek,
            round_.hole_turned,
            tuple([slot for slot in covers if covers[slot] == "even_money"]) if covers else (),
            {index: it.amount for index, it in enumerate(choices) if it.amount is not None},
            {index: it.declined for index, it in enumerate(choices) if it.declined},
        )

    def record(self, void: str | None = None) -> RoundRecord:
        """The round in play, as far as it has got."""
        round_, position = self.in_play()
        choices = round_.choices[: position.decisions_used]
        script = self.script(replace(round_, choices=choices))
        # The shoe's own peek follows from the hole card, once that is known.
        is_derived = not round_.peek_is_reported and None not in script.cards
        return RoundRecord(
            number=round_.number,
            game=self.rules.game,
            # As it will be read back, with lists for tuples, so that a stored table equals it.
            options=json.decode(json.encode(house_options(self.rules))),
            script=replace(
                script,
                peek=None if is_derived else round_.peek,
                hole_turned=position.round.hole == "turned",
            ),
            owners=round_.owners,
            card_origins=tuple([Origin(card.source, card.id) for card in self.at("dealt")]),
            side_card_origins=tuple([Origin(card.source, card.id) for card in self.at("side")]),
            decision_origins=tuple([Origin(choice.source, choice.event) for choice in choices]),
            flags=round_.flags,
            void=void,
        )

    def _played(self, round_: RoundInPlay) -> _Played:
        """Remembered, since the next step most often adds one card to it."""
        known: _Played | None = self.__dict__.get("known")
        if known and known.round is round_ and known.cards is self.cards:
            return known
        script = self.script(round_)
        known = known if known and known.round.number == round_.number else None
        if known and script == known.script:
            position, wagers, trail = known.position, known.wagers, known.trail
        elif known and _only_adds_to(known.script, script):
            position, wagers, trail = _play(self.rules, script, known.position), None, known.trail
        else:
            position, wagers, trail = _play(self.rules, script, None), None, []
        known = self.__dict__["known"] = _Played(
            round_, self.cards, script, position, wagers, trail
        )
        return known


def table_of(
    record: RoundRecord, settings: facts.Settings, seated: Mapping[Slot, int] = {}
) -> TableState:
    """A table with an ended round laid out on it again. `seated` has the sitting on each slot."""
    script = record.script
    decisions = enumerate(zip(script.decisions, record.decision_origins, strict=True))
    covers: dict[Slot, facts.Cover] = dict.fromkeys(script.even_money, "even_money")
    decks: dict[Place, Iterable[tuple[str | None, Origin]]] = {
        "dealt": zip(script.cards, record.card_origins, strict=True),
        "side": zip(script.side_cards, record.side_card_origins, strict=True),
    }
    return TableState(
        settings=settings,
        rules=record.rules,
        rule_set_name="",
        cards=tuple(Drawn(by.event, by.source, at, face) for at in decks for face, by in decks[at]),
        sittings={at: Sitting(it, (box_in(at),), place=place_in(at)) for at, it in seated.items()},
        round=RoundInPlay(
            record.number,
            script.bets,
            record.owners,
            tuple(
                facts.Choice(
                    decision,
                    by.source,
                    by.event,
                    script.doubled_for.get(at),
                    script.declined.get(at, ()),
                )
                for at, (decision, by) in decisions
            ),
            {**script.insurance, **covers},
            script.insurance_closed,
            script.peek,
            script.peek is not None,
            script.hole_turned,
            record.flags,
        ),
    )


def _play(rules: Rules, script: Script, start: Position | None) -> Position:
    try:
        return play(rules, script, start)
    except Refusal:
        return _reached(rules, script)[-1]


def _reached(rules: Rules, script: Script, start: Position | None = None) -> list[Position]:
    # A card that has just been shown may rule out what follows, so the round stops before it.
    reached: list[Position] = []
    with suppress(Refusal):
        reached.extend(positions(rules, script, start))
    return reached


def _only_adds_to(earlier: Script, script: Script) -> bool:
    return (
        script.bets is earlier.bets
        and script.cards[: len(earlier.cards)] == earlier.cards
        and script.decisions[: len(earlier.decisions)] == earlier.decisions
        and script.side_cards[: len(earlier.side_cards)] == earlier.side_cards
        and script.insurance == earlier.insurance
        and script.even_money == earlier.even_money
        and script.doubled_for == earlier.doubled_for
        and script.declined == earlier.declined
        and script.insurance_closed >= earlier.insurance_closed
        and script.peek == earlier.peek
        and script.hole_turned >= earlier.hole_turned
    )
