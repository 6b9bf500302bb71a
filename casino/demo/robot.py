"""A robot dealer. Cards and keys go through serial ports; bets through the console."""

from collections import Counter
from random import Random

from casino.demo import pit_boss
from casino.demo.console import RobotConsole
from casino.demo.plan import VISITORS_BOX, Plan
from casino.demo.players import (
    COUNTERS_BOX,
    RobotBehind,
    RobotCounter,
    RobotPlayer,
    Style,
    decision_for,
)
from devices.readings import Action
from tables.blackjack.rules.ruleset import BOXES
from tables.blackjack.rules.slots import FRONT, PLACES
from tables.core.cards import DECK, Card
from tables.machine.state import TableState
from tables.models import Assessment, Shoe
from tables.play.screen_data.console import Console, PlayerView
from tables.play.screen_data.turn import Turn
from tables.play.sockets import database

#: A person's time for each step, in seconds.
PAUSES = {"shuffle": 2.5, "bets": 2.5, "insurance": 2.5, "decision": 1.6, "turn": 1.2, "pay": 4.5}
USUAL_PAUSE = 0.8
#: However fast the robots are, a visitor gets this long to bet or insure.
VISITORS_SECONDS = 45
SLIP_CHANCE = 0.01
STYLES: tuple[Style, ...] = ("never_busts", "by_the_book", "copies_the_dealer", "by_the_book")
#: The counter's table deals without pausing until the counter is found, or for this many shoes.
HURRIED_SHOES = 8


class Robot:
    def __init__(self, code: str, plan: Plan, console: RobotConsole, state: TableState) -> None:
        self.code, self.plan, self.console, self.rules = code, plan, console, state.rules
        self.chance = Random(f"{plan.seed} {code} {state.round_number}")
        # The visitor's neighbours stay free too, to be claimed.
        free = [box for box in BOXES if abs(box - VISITORS_BOX) > 1 or console.view.kind == "chip"]
        has_counter = code == plan.counters_table
        free = [box for box in free if not (has_counter and box == COUNTERS_BOX)]
        boxes = sorted(self.chance.sample(free, 3 if has_counter else self.chance.randint(2, 4)))
        self.players = [
            RobotPlayer(code, box, self.rules, self.chance, style)
            for box, style in zip(boxes, STYLES, strict=False)
        ]
        if has_counter:
            self.players.append(RobotCounter(code, self.rules, self.chance))
        # At a balance table the last place is left for the visitor.
        places = PLACES[1 : self.rules.bets_per_box - (console.view.kind == "credit")]
        self.behind = [
            RobotBehind(code, player.box, place, self.rules, self.chance)
            for player in self.players
            for place in places
        ]
        self.bettors = [*self.players, *self.behind]
        self.is_hurrying = has_counter and plan.rounds is None
        self.visitor_is_away = False

    def take_over(self, state: TableState) -> None:
        self.first_round, self.shoe = state.round_number, self._shuffled(_cards_left(state))
        dealt_aside = {card.face for card in state.at("side")}
        self.side_deck = self._shuffled([card for card in DECK if card not in dealt_aside])

    async def deal(self) -> None:
        """Returns when the planned rounds are dealt and the table is closed."""
        console = self.console
        while not self._has_finished():
            step = console.view.awaiting
            await console.wait(self._pace * PAUSES.get(step, USUAL_PAUSE))
            if console.view.awaiting == step:
                await self._take_step(step)
        await self._close()

    @property
    def _table(self) -> Console:
        if self.console.view.console is None:
            raise ValueError("A robot needs the dealer's view.")
        return self.console.view.console

    @property
    def _pace(self) -> float:
        return 0 if self.is_hurrying else self.plan.pace

    @property
    def _rounds_dealt(self) -> int:
        return self.console.view.round - self.first_round

    def _has_finished(self) -> bool:
        return self.plan.rounds is not None and self._rounds_dealt >= self.plan.rounds

    async def _take_step(self, step: str) -> None:
        console = self.console
        match step:
            case "supervisor" | "rated":
                await console.wait(60, until=lambda: console.view.awaiting != step)
            case "shuffle":
                self.shoe = self._shuffled(list(DECK * self.rules.decks))
                await console.press("shuffle")
            case "burn" | "card":
                await self._draw()
            case "side_card":
                await console.draw(self.side_deck.pop())
            case "bets":
                await self._take_bets()
            case "insurance":
                await self._offer_insurance()
            case "decision":
                await self._decide()
            case _:
                await console.press("next")

    async def _draw(self) -> None:
        if not self.shoe:
            await self.console.send("shuffle", ran_out=True)
            self.shoe = self._shuffled(list(DECK * (self.rules.decks - 1) or DECK))
        card = self.shoe.pop()
        if self._table.stage == "card" and self.chance.random() < SLIP_CHANCE / 4:
            await self.console.misread()
            await self.console.send("card", card=card)
        else:
            await self.console.draw(card)

    async def _take_bets(self) -> None:
        self.side_deck = self._shuffled(list(DECK))
        await database.write(self.code, pit_boss.between_rounds, self.code, self._rounds_dealt)
        self.is_hurrying = self.is_hurrying and await database.read(_wants_more_shoes, self.code)
        await self._lay_bets()

    async def _lay_bets(self) -> None:
        console = self.console
        for player in self.bettors:
            await self._buy_in(player)
            await console.send("bet", **player.next_bet(self.shoe))
        if self._visitor:
            await self._wait_for_visitors_bet()
        if self._table.stage == "bets":
            await console.press("next")

    async def _buy_in(self, player: RobotPlayer) -> None:
        seated = self._seated(player.box, player.place)
        if self.console.view.kind == "credit":
            amount = player.top_up(seated.balance if seated else None)
        else:
            amount = 0 if seated and self.chance.random() > 0.03 else player.top_up(None)
        if amount:
            who = {"box": player.box, "place": player.place, "player": player.name}
            await self.console.send("buy_in", amount=str(amount), **who)

    async def _wait_for_visitors_bet(self) -> None:
        def has_bet() -> bool:
            seats = [bet.player_at or (bet.box, bet.place) for bet in self._table.bets]
            return any(self._is_visitors(*seat) for seat in seats)

        def is_done() -> bool:
            visitor = self._visitor
            return visitor is None or visitor.is_ready

        if self.visitor_is_away:
            await self.console.wait(VISITORS_SECONDS / 5, until=lambda: has_bet() or is_done())
        if not self.visitor_is_away or has_bet():
            await self.console.wait(VISITORS_SECONDS, until=is_done)
        self.visitor_is_away = not has_bet()

    async def _offer_insurance(self) -> None:
        chances = {(it.box, it.place): it.insurance_chance for it in self.bettors}
        for offer in self._table.insurance:
            if self.chance.random() < chances.get((offer.box, offer.place), 0):
                await self._insure(offer.box, offer.place)
        await self.console.wait(
            VISITORS_SECONDS / 2,
            until=lambda: (
                not any(
                    self._is_visitors(offer.box, offer.place) and not offer.is_answered
                    for offer in self._table.insurance
                )
            ),
        )
        await self.console.press("next")

    async def _insure(self, box: int, place: int) -> None:
        await self.console.send("insure", box=box, place=place)

    async def _decide(self) -> None:
        console, turn = self.console, self.console.view.turn
        if turn is None or self._is_visitors(turn.box):
            await console.wait(60, until=lambda: console.view.turn != turn)
            return
        styles = {player.box: player.style for player in self.players}
        decision = decision_for(console.view, self.rules, styles.get(turn.box, "by_the_book"))
        if declined := self._who_declines(decision, turn):
            await console.send(decision, box=turn.box, declined=declined)
        else:
            await self._give(decision, turn.box)

    def _who_declines(self, decision: Action, turn: Turn) -> list[int]:
        felt = self.console.view.felt
        if not (felt and any(it.decision == decision and it.cost for it in turn.decisions)):
            return []
        behind = next(box.behind for box in felt.boxes if box.box == turn.box)
        on_hand = [it.place for it in behind if any(on.hand == turn.hand for on in it.stakes)]
        asked = [it for it in self.behind if it.box == turn.box and it.place in on_hand]
        return [it.place for it in asked if it.declines()]

    async def _give(self, decision: Action, _box: int) -> None:
        console = self.console
        if console.view.kind == "chip" and self.chance.random() < SLIP_CHANCE:
            await console.press("stand" if decision == "hit" else "hit")
            await console.wait(self._pace)
            await console.press("undo")
        await console.press(decision)

    async def _close(self) -> None:
        if self._table.bets:
            await self.console.send("clear_bets")
        for player in self._table.players:
            await self.console.send("cash_out", box=player.seat, place=player.place)
        await database.write(self.code, pit_boss.close_for_the_day, self.code)

    def _seated(self, box: int, place: int = FRONT) -> PlayerView | None:
        return next((it for it in self._table.players if (it.seat, it.place) == (box, place)), None)

    @property
    def _visitor(self) -> PlayerView | None:
        return self._seated(VISITORS_BOX) if self.console.view.kind == "credit" else None

    def _is_visitors(self, box: int, place: int = FRONT) -> bool:
        visitor = self._visitor
        return visitor is not None and box in visitor.boxes and place == FRONT

    def _shuffled(self, cards: list[Card]) -> list[Card]:
        self.chance.shuffle(cards)
        return cards


def _wants_more_shoes(code: str) -> bool:
    is_found = Assessment.objects.exclude(flags="").exists()
    return not is_found and Shoe.objects.filter(table=code).count() <= HURRIED_SHOES


def _cards_left(state: TableState) -> list[Card]:
    """A robot that takes over a shoe must not draw cards that have already left it."""
    left = Counter(DECK * state.rules.decks)
    if state.shoe:
        left -= Counter(state.shoe.seen)
    left -= Counter(card.face for card in state.at("dealt") if card.face)
    return list(left.elements())
