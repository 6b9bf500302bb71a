"""Each of the dealer's buttons in turn: one press must give its own action, once."""

from itertools import pairwise

from devices.commissioning.step import Step
from devices.readings import Action, Button, Reading
from devices.wire import PolledFormat

#: Whatever comes this soon after a press belongs to it.
BOUNCE_SECONDS = 0.4
#: A tap is about a tenth as long as the longest wait for a card.
TAP_SHARE = 0.1


class ButtonsStep(Step):
    _pressed: tuple[Action, ...] = ()

    async def _try(self) -> None:
        probe = self.probe
        if issubclass(probe.format, PolledFormat):
            # A module's first answer is only a baseline, so a press before it would be lost.
            await self.until(lambda: probe.beats)
        for label, action in probe.format(probe.device.settings).buttons.items():
            await self._try_button(f"{action} ({label})", action)
        longest = max((later - earlier for earlier, later in pairwise(probe.beats)), default=0)
        if longest > self.standards.slow * TAP_SHARE:
            self.fault("slow", f"The module went {longest:.2f} s unread, so a tap could be missed.")

    async def _try_button(self, name: str, action: Action) -> None:
        self._pressed, bytes_before = (), self.probe.bytes_heard
        prompt = f"Press {name} once. If nothing happens, press Enter."
        await self.ask(prompt, unless=lambda: self._pressed)
        await self.pause(BOUNCE_SECONDS)
        if not self._pressed:
            is_unknown = self.probe.bytes_heard > bytes_before and not self.probe.beats
            sent = "a key that has no action" if is_unknown else "nothing"
            self.fault("missed", f"{name} gave {sent}.")
        elif set(self._pressed) != {action}:
            self.fault("misread", f"{name} gave {' and '.join(dict.fromkeys(self._pressed))}.")
        elif len(self._pressed) > 1:
            self.fault("doubled", f"{name} came {len(self._pressed)} times.")

    def _take(self, reading: Reading, now: float) -> None:
        if isinstance(reading, Button):
            self._pressed += (reading.action,)
