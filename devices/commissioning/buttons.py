"""Each of the dealer's buttons in turn: one press must give its own action, once."""

from itertools import pairwise

from devices.commissioning.step import Step
from devices.readings import Action, Button, Reading
from devices.wire import PolledFormat

#: Whatever comes this soon after a button is let go belongs to its press.
AFTER_A_PRESS_SECONDS = 0.4
#: A repeat this soon is well inside a table's usual double-tap guard.
BOUNCE_SECONDS = 0.1
#: A tap is about a tenth as long as the longest wait for a card.
TAP_SHARE = 0.1


class ButtonsStep(Step):
    _pressed: tuple[Action, ...] = ()
    _first_at = _last_at = 0.0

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
        await self.pause(AFTER_A_PRESS_SECONDS)
        if action in self.probe.held:
            prompt = "Let go of it. If nothing happens, press Enter."
            if await self.ask(prompt, unless=lambda: action not in self.probe.held) == "":
                self.fault("missed", f"{name} stays down. It must be normally open, and not latch.")
                return
            await self.pause(AFTER_A_PRESS_SECONDS)
        if not self._pressed:
            is_unknown = self.probe.bytes_heard > bytes_before and not self.probe.beats
            sent = "an unknown key. Check the speed and the actions" if is_unknown else "nothing"
            self.fault("missed", f"{name} gave {sent}.")
        elif set(self._pressed) != {action}:
            self.fault("misread", f"{name} gave {' and '.join(dict.fromkeys(self._pressed))}.")
        elif len(self._pressed) > 1 and self._last_at - self._first_at > BOUNCE_SECONDS:
            self.fault("doubled", f"{name} came {len(self._pressed)} times.")
        elif len(self._pressed) > 1:
            self.notes[f"{name} bounces, so keep the table's double-tap guard on."] += 1

    def _take(self, reading: Reading, now: float) -> None:
        if isinstance(reading, Button):
            self._first_at, self._last_at = self._first_at if self._pressed else now, now
            self._pressed += (reading.action,)
