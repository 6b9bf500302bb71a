"""Each bet sensor in turn: it alone must see what lies on its spot, and then see it go."""

from collections import Counter
from itertools import pairwise
from statistics import median

from devices.bets.sensors import BetSensors, Sweep
from devices.commissioning.step import Fault, Step
from devices.technician import say

#: A sensor passes on a few looks that are all right, or on many with hardly any wrong.
LOOKS, LOOKS_IN_DOUBT, MOST_WRONG = 4, 16, 2


class SpotsStep(Step):
    async def _try(self) -> None:
        sensors = self.probe.format(self.probe.device.settings)
        if not isinstance(sensors, BetSensors):
            raise TypeError(f"{self.probe.device.format} reads no bets.")
        self._spots = sensors.spots
        self._names = {at: f"spot {name} (sensor {at})" for at, name in sensors.spots.items()}
        #: The sensors that are not yet known to be dead or stuck.
        self._working = set(sensors.spots)
        self._stack = self.standards.stack if sensors.counts_chips else None
        await self._clear("Clear the felt.", sweeps=LOOKS)
        for address in sensors.spots:
            if address in self._working:
                await self._try_sensor(address)
                await self._clear(f"Clear {self._names[address]}.", sweeps=2)
        if self._stack:
            self.notes[f"Each spot was tried with a stack of {self._stack}."] += 1
            await self._fill_the_felt()
        beats = list(self.probe.beats)[-LOOKS - 1 :]
        sweep = median(later - earlier for earlier, later in pairwise(beats))
        if sweep > self.standards.slow:
            self.fault("slow", f"A sweep of the spots takes {sweep:.1f} s.")
        else:
            self.notes[f"A sweep of the spots takes {sweep:.1f} s."] += 1

    async def _clear(self, prompt: str, sweeps: int) -> None:
        def is_clear() -> bool:
            last = self._last(sweeps)
            return len(last) == sweeps and not any(map(self._covered, last))

        self.probe.sweeps.clear()
        if await self.ask(f"{prompt} If nothing happens, press Enter.", unless=is_clear) == "":
            seeing = await self._times_covered()
            for address in sorted(at for at in seeing if seeing[at] > 1):
                self._give_up_on(address, "misread", "sees chips on a clear felt")
        last = self.probe.sweeps[-1]
        for address in sorted(at for at in self._working if at in last and not last[at]):
            self._give_up_on(address, "missed", self.probe.refusals.get(address, "does not answer"))

    async def _try_sensor(self, address: int) -> None:
        def is_covered() -> bool:
            last = [self._covered(sweep) for sweep in self._last(2)]
            return len(last) == 2 and all(last)

        name = self._names[address]
        order = f"Put a stack of {self._stack} on {name}" if self._stack else f"Cover {name}"
        self.probe.sweeps.clear()
        prompt = f"{order}, and leave it. If nothing happens, press Enter."
        was_seen = await self.ask(prompt, unless=is_covered) is None
        await self._look(is_settled=was_seen)
        looks = [self._errors(address, sweep) for sweep in self._last(LOOKS)]
        self.probe.sweeps.clear()
        # One wrong look in a few may be chance, or the way that the sensor always is.
        while 0 < sum(map(bool, looks)) <= MOST_WRONG and len(looks) < LOOKS_IN_DOUBT:
            await self.until(lambda: self.probe.sweeps)
            looks.append(self._errors(address, self.probe.sweeps.popleft()))
        for (kind, text), times in Counter(error for look in looks for error in look).items():
            if sum(map(bool, looks)) > MOST_WRONG:
                self.fault(kind, f"{text}, in {times} of {len(looks)} looks.")
            else:
                self.notes[f"{text}, in {times} of {len(looks)} looks, which is few enough."] += 1

    def _errors(self, address: int, sweep: Sweep) -> list[tuple[Fault, str]]:
        """What is wrong with a sweep that was made while only this sensor's spot was covered."""
        name, due, look = self._names[address], self._stack or 1, sweep.get(address)
        count = len(look.tags) if look else 0
        errors: list[tuple[Fault, str]] = []
        if not look:
            why = self.probe.refusals.get(address, "did not answer")
            errors.append(("missed", f"{name} {why}"))
        elif count != due:
            seen = f"saw {count} chips for {due}" if count else "saw nothing"
            errors.append(("misread" if count > due else "missed", f"{name} {seen}"))
        for other in sorted(self._covered(sweep)):
            # Sensors that lie under one large spot may well see the same chips.
            if self._spots[other] != self._spots[address]:
                seen = f"{self._names[other]} saw what lay on {name}"
                errors.append(("doubled" if count else "misread", seen))
        return errors

    async def _fill_the_felt(self) -> None:
        """A chip reader takes longer over each chip, so only a full table shows a true sweep."""
        await self.ask("Put a usual bet on every spot at once, and then press Enter.")
        seeing = await self._times_covered()
        # A bet on a large spot need not lie over each of its sensors.
        seen = {self._spots[at] for at in seeing if seeing[at] >= LOOKS - 1}
        for spot in sorted({self._spots[at] for at in self._working} - seen):
            self.fault("missed", f"spot {spot} lost its bet on a full table.")

    async def _times_covered(self) -> Counter[int]:
        await self._look()
        return Counter(at for sweep in self._last(LOOKS) for at in self._covered(sweep))

    async def _look(self, *, is_settled: bool = False) -> None:
        """Wait for new sweeps. The one under way is extra, if it may be older than the change."""
        say("Looking...")
        self.probe.sweeps.clear()
        await self.until(lambda: len(self.probe.sweeps) >= LOOKS + (not is_settled))

    def _last(self, sweeps: int) -> list[Sweep]:
        return list(self.probe.sweeps)[-sweeps:]

    def _covered(self, sweep: Sweep) -> set[int]:
        return {at for at in self._working if (look := sweep.get(at)) and look.tags}

    def _give_up_on(self, address: int, kind: Fault, why: str) -> None:
        self._working.remove(address)
        self.fault(kind, f"{self._names[address]} {why}.")
