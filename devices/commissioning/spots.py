"""Each bet sensor in turn: it alone must see what lies on its spot, and then see it go."""

from collections import Counter
from itertools import pairwise
from statistics import median

from devices.bets.sensors import BetSensors, Sweep
from devices.commissioning.step import Fault, Step
from devices.technician import say

#: Each sensor is judged on this many looks. One may be wrong, since the agent outvotes it.
LOOKS = 4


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
        sweep = median(later - earlier for earlier, later in pairwise(self.probe.beats))
        if sweep > self.standards.slow:
            self.fault("slow", f"A sweep of the spots takes {sweep:.1f} s.")
        else:
            self.notes[f"A sweep of the spots takes {sweep:.1f} s."] += 1

    async def _clear(self, prompt: str, sweeps: int) -> None:
        def is_clear() -> bool:
            last = list(self.probe.sweeps)[-sweeps:]
            return len(last) == sweeps and not any(map(self._covered, last))

        self.probe.sweeps.clear()
        if await self.ask(f"{prompt} If nothing happens, press Enter.", unless=is_clear) == "":
            seeing = Counter(at for sweep in await self._look() for at in self._covered(sweep))
            for address in sorted(at for at in seeing if seeing[at] > 1):
                self._give_up_on(address, "misread", "sees chips on a clear felt")
        last = self.probe.sweeps[-1]
        for address in sorted(at for at in self._working if at in last and not last[at]):
            self._give_up_on(address, "missed", self.probe.refusals.get(address, "does not answer"))

    async def _try_sensor(self, address: int) -> None:
        def is_covered() -> bool:
            last = [self._covered(sweep) for sweep in self.probe.sweeps][-2:]
            return len(last) == 2 and all(last)

        name = self._names[address]
        order = f"Put a stack of {self._stack} on {name}" if self._stack else f"Cover {name}"
        self.probe.sweeps.clear()
        prompt = f"{order}, and leave it. If nothing happens, press Enter."
        was_seen = await self.ask(prompt, unless=is_covered) is None
        sweeps = await self._look(is_settled=was_seen)
        counts = [len(look.tags) if (look := sweep.get(address)) else None for sweep in sweeps]
        self._judge_looks(address, counts)
        # Sensors that lie under one large spot may well see the same chips.
        own = {at for at, spot in self._spots.items() if spot == self._spots[address]}
        others = Counter(at for sweep in sweeps for at in self._covered(sweep) - own)
        for other in sorted(others):
            seen = f"{self._names[other]} saw what lay on {name}"
            self._weigh("doubled" if any(counts) else "misread", seen, others[other])

    def _judge_looks(self, address: int, counts: list[int | None]) -> None:
        name, due = self._names[address], self._stack or 1
        for count, times in Counter(count for count in counts if count != due).items():
            if count is None:
                seen = self.probe.refusals.get(address, "did not answer")
            else:
                seen = f"saw {count} chips for {due}" if count else "saw nothing"
            kind: Fault = "misread" if (count or 0) > due else "missed"
            self._weigh(kind, f"{name} {seen}", times, of_wrong=LOOKS - counts.count(due))

    def _weigh(self, kind: Fault, text: str, times: int, of_wrong: int = 0) -> None:
        """Name what happened in so many looks. It is a fault unless it was the only wrong one."""
        if max(times, of_wrong) > 1:
            self.fault(kind, f"{text}, in {times} of {LOOKS} looks.")
        else:
            self.notes[f"{text}, in 1 of {LOOKS} looks, which the agent outvotes."] += 1

    async def _look(self, *, is_settled: bool = False) -> list[Sweep]:
        """The next sweeps. The one under way is left out if it may be older than the change."""
        say("Looking...")
        self.probe.sweeps.clear()
        await self.until(lambda: len(self.probe.sweeps) >= LOOKS + (not is_settled))
        return list(self.probe.sweeps)[-LOOKS:]

    def _covered(self, sweep: Sweep) -> set[int]:
        return {at for at in self._working if (look := sweep.get(at)) and look.tags}

    def _give_up_on(self, address: int, kind: Fault, why: str) -> None:
        self._working.remove(address)
        self.fault(kind, f"{self._names[address]} {why}.")
