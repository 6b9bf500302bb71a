"""A technician's visit to one table: each device's step in turn, and the report of them all."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from devices.agent.config import AgentError, Device
from devices.agent.port import HELD
from devices.agent.reader import Reader
from devices.agent.tasks import run_beside, run_together
from devices.commissioning.buttons import ButtonsStep
from devices.commissioning.deck import DeckStep
from devices.commissioning.probe import Probe
from devices.commissioning.spots import SpotsStep
from devices.commissioning.step import LOST_A_FRAME, CutShortError, Standards, Step, understood
from devices.readings import Gap, Reading
from devices.technician import say, typed_lines

STEPS: dict[str, type[Step]] = {"cards": DeckStep, "buttons": ButtonsStep, "bets": SpotsStep}


@dataclass
class _Trial:
    probe: Probe
    #: Only the last try counts.
    step: Step | None = None
    ending: str = "not finished"
    outages_by_its_end: int = 0
    earlier_faults: Counter[str] = field(default_factory=Counter)

    def faults(self) -> Counter[str]:
        if self.step is None:
            return Counter()
        later = self.probe.outages[self.outages_by_its_end :] if self.ending == "passed" else []
        port = self.probe.device.port
        return self.step.faults + Counter(f"offline: {port}, later: {why}." for why in later)

    def verdict(self) -> str:
        return "failed" if self.ending == "passed" and self.faults() else self.ending

    def text(self) -> str:
        device = self.probe.device
        lines = [
            *_counted(self.faults()),
            *(f"note: {each}" for each in _counted(self.step.notes if self.step else Counter())),
            *(f"in an earlier try, {each}" for each in _counted(self.earlier_faults)),
        ]
        heading = f"{device.role}, {device.format} on {device.port}: {self.verdict()}"
        return "\n  ".join([heading, *lines])


class Visit:
    def __init__(
        self, devices: tuple[Device, ...], standards: Standards, save_in: Path | None
    ) -> None:
        self._standards = standards
        self._step: Step | None = None
        self._trials = [_Trial(Probe(each, self._hear, save_in)) for each in devices]
        self.has_begun = False

    async def run(self) -> None:
        """Raises AgentError, before any step, if another program holds a port."""
        probes = [trial.probe for trial in self._trials]
        try:
            await run_together(*(probe.try_to_open() for probe in probes))
            if held := [probe.device.port for probe in probes if probe.trouble == HELD]:
                raise AgentError(
                    f"Another program holds {' and '.join(held)}. "
                    "If the table's agent is running, stop it first."
                )
            self.has_begun = True
            await run_beside(self._try_each(), *(probe.keep_reading() for probe in probes))
        finally:
            for probe in probes:
                probe.close()

    def has_passed(self) -> bool:
        return all(trial.verdict() == "passed" for trial in self._trials)

    def report(self) -> str:
        passed = "The table's devices have passed. Its link to the server was not tried."
        verdict = passed if self.has_passed() else "The table has NOT passed."
        return "\n".join([*(trial.text() for trial in self._trials), verdict])

    def unsaved(self) -> list[str]:
        recorders = [trial.probe.recorder for trial in self._trials]
        return [each.failure for each in recorders if each and each.failure]

    async def _try_each(self) -> None:
        self._lines = typed_lines()
        say("At any prompt, type s to skip the device, r to repeat it, or q to quit.")
        for trial in self._trials:
            while (order := await self._try(trial)) == "repeat":
                pass
            if order == "quit":
                return

    async def _try(self, trial: _Trial) -> str:
        """Run the device's step once, and return what the technician wants next."""
        probe, device = trial.probe, trial.probe.device
        say(f"\n== {device.role}, {device.format} on {device.port} ==")
        trial.earlier_faults += trial.faults()
        trial.step = self._step = STEPS[probe.format.reads](probe, self._lines, self._standards)
        trial.ending = "not finished"
        try:
            await trial.step.run(has_failed_before=bool(trial.earlier_faults))
        except CutShortError as cut:
            trial.ending = "skipped" if cut.why == "skip" else trial.ending
            return cut.why
        trial.ending = "failed" if trial.step.faults else "passed"
        trial.outages_by_its_end = len(probe.outages)
        say(trial.text())
        say("Press Enter to go on, or type r to repeat it.")
        try:
            while understood(await self._lines.get()):
                say("Press Enter, or type r.")
        except CutShortError as cut:
            return cut.why
        return "go on"

    def _hear(self, reader: Reader, reading: Reading) -> None:
        if self._step:
            self._step.hear(reader, reading)
        for trial in self._trials:
            has_passed = trial.probe is reader and trial.ending == "passed"
            if has_passed and trial.step and reading == Gap("lost_frame"):
                trial.step.fault("missed", f"Later: {LOST_A_FRAME}")


def _counted(findings: Counter[str]) -> list[str]:
    return [text + f" ({times} times)" * (times > 1) for text, times in findings.items()]
