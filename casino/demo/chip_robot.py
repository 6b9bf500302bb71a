"""The robot of the table with RFID chips. Now and then it mispays, and is stopped."""

import time
from collections import Counter
from decimal import Decimal

from casino.demo.chips import ChipReaders
from casino.demo.console import PATIENCE_SECONDS, RobotConsole, socket_of
from casino.demo.plan import Plan
from casino.demo.players import RobotPlayer
from casino.demo.robot import Robot
from devices.readings import Action
from tables.blackjack.rules.settlement import Wager
from tables.core.actor import Role
from tables.core.money import to_cents
from tables.machine.state import TableState
from tables.play.sockets import database
from tables.play.store.snapshot import read_snapshot

MISPAY_CHANCE = 0.2
OVERPAYMENT = 2_500
#: How long the robot takes to put a mispay right, at a person's pace.
MENDING_SECONDS = 6
#: The robot waits this long for the readers, and then goes on regardless.
READING_SECONDS = 60


class ChipRobot(Robot):
    def __init__(self, code: str, plan: Plan, console: RobotConsole, state: TableState) -> None:
        super().__init__(code, plan, console, state)
        spots = [self._spot_of(each) for each in self.bettors]
        spots += [str(box) for box in range(1, 8) if all(it.box != box for it in self.players)]
        spots += [f"{self._spot_of(it)}:{name}" for it in self.bettors for name in it.side_bets]
        self.readers = ChipReaders(spots, sweep=min(max(plan.pace / 2, 0.02), 1))
        #: The round whose bets this robot laid. An earlier demo's has no chips on the felt.
        self._round = 0

    async def _take_step(self, step: str) -> None:
        is_own_round = self.console.view.round == self._round
        if step == "pay" and is_own_round:
            await self._pay()
        elif step == "check" and (answer := self._answer()):
            await self.console.send("answer", answer=answer)
        else:
            await super()._take_step(step)

    def _answer(self) -> str | None:
        """The robot's answer to a check: its chips were in time, and its payouts were right."""
        offered = [each.answer for each in self._table.answers]
        return next((each for each in offered if each in ("in_time", "settled")), None)

    async def _lay_bets(self) -> None:
        totals = dict.fromkeys(self.readers.totals(), 0)
        for player in self.bettors:
            await self._buy_in(player)
            bet, own = player.next_bet(self.shoe), self._spot_of(player)
            stakes = {f"{own}:{name}": it for name, it in bet["side_bets"].items()}
            stakes[own] = bet["bet"]
            totals |= {spot: to_cents(Decimal(stake)) for spot, stake in stakes.items()}
        await self._lay(totals)
        self._round = self.console.view.round
        await self._draw()
        # The first card waits until the readers have caught up with it.
        await self.console.wait(PATIENCE_SECONDS, until=lambda: self._table.stage != "bets")

    async def _insure(self, box: int, place: int) -> None:
        await super()._insure(box, place)
        await self._lay_stakes()

    async def _decide(self) -> None:
        await super()._decide()
        await self._lay_stakes()

    async def _give(self, decision: Action, box: int) -> None:
        async with socket_of(self.plan.url, self.code, Role.SEAT, box) as seat:
            await self.console.tap(seat, decision, box)

    async def _lay_stakes(self) -> None:
        """Lay the chips for a double, a split or insurance."""
        if self.console.view.round == self._round:
            stakes, lying = await self._due(with_winnings=False), self.readers.totals()
            await self._lay({spot: stakes[spot] for spot in stakes if stakes[spot] > lying[spot]})

    async def _pay(self) -> None:
        console, due, lying = (
            self.console,
            await self._due(with_winnings=True),
            self.readers.totals(),
        )
        for spot in sorted(due, reverse=True):
            self.readers.make_up(spot, due[spot])
        winners = [spot for spot in due if due[spot] > lying[spot]]
        is_wrong = winners and self.chance.random() < MISPAY_CHANCE
        extra = self.readers.add(winners[0], OVERPAYMENT) if is_wrong else []
        await self._lay({})
        await console.press("next")
        if extra:
            await console.wait(
                60, until=lambda: self._has_been_asked or console.view.round > self._round
            )
            await console.wait(self._pace * MENDING_SECONDS)
            self.readers.take(winners[0], extra)
        await console.wait(60, until=lambda: console.view.round > self._round)

    @property
    def _has_been_asked(self) -> bool:
        return self.console.view.awaiting == "check"

    async def _due(self, *, with_winnings: bool) -> Counter[str]:
        totals, spots = Counter[str](), self.readers.totals()
        for wager in (await self._state()).wagers:
            own = f"{self._spot_of(wager)}:{wager.kind}"
            totals[own if own in spots else self._spot_of(wager)] += (
                wager.stake + wager.net * with_winnings
            )
        return totals

    async def _lay(self, totals: dict[str, int]) -> None:
        """Lay chips and wait until the readers have seen them, however fast the robots are."""
        for spot, total in totals.items():
            self.readers.make_up(spot, total)
        give_up_at = time.monotonic() + READING_SECONDS
        while time.monotonic() < give_up_at:
            spots = (await self._state()).sensing.spots
            if {name: set(spot.chips) for name, spot in spots.items()} == self.readers.tags():
                return
            await self.console.wait(self.readers.settings.sweep or 0)

    def _spot_of(self, bet: RobotPlayer | Wager) -> str:
        """A spot with no place in its name would be shared with those behind."""
        return f"{bet.box}.{bet.place}" if self.behind else str(bet.box)

    async def _state(self) -> TableState:
        return (await database.read(read_snapshot, self.code)).state
