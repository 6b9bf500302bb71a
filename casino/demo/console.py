"""A robot's link to its table: the dealer's socket, and a simulated shoe and keypad."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import uuid4

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from casino.demo.credentials import secret_for
from devices.readings import Action, Button, CardRead, Misread, Reading
from devices.simulator import SimulatedDevice
from tables.core.actor import Role
from tables.play.screen_data import View

#: How long to wait for a card or key to take effect before looking at the table afresh.
PATIENCE_SECONDS = 20


class _Message(msgspec.Struct):
    view: View | None = None
    id: str | None = None
    error: str = ""
    retry: bool = False


def socket_of(url: str, code: str, role: Role, box: int | None = None) -> connect:
    address = f"{url.replace('http', 'ws', 1)}/ws/tables/{code}"
    headers = {"Authorization": f"Bearer {secret_for(role, code, box)}"}
    return connect(
        address, additional_headers=headers, proxy=None, open_timeout=60, ping_interval=None
    )


class RobotConsole:
    view: View

    def __init__(
        self, socket: ClientConnection, shoe: SimulatedDevice, keypad: SimulatedDevice
    ) -> None:
        self._socket, self._shoe, self._keypad = socket, shoe, keypad

    async def look(self) -> _Message:
        message = msgspec.json.decode(await self._socket.recv(), type=_Message)
        if message.view:
            self.view = message.view
        return message

    async def wait(self, seconds: float, until: Callable[[], object] = bool) -> None:
        """Watches the table for this long, or until the condition holds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not until():
                    await self.look()

    async def send(self, type_: str, **fields: Any) -> bool:
        """Whether the table took the command."""
        command = {"id": str(uuid4()), "type": type_, **fields}
        while True:
            await self._socket.send(msgspec.json.encode(command), text=True)
            while (answer := await self.look()).id != command["id"]:
                pass
            if not answer.retry:
                return not answer.error
            await self.wait(0.2)

    async def draw(self, card: str) -> None:
        await self._through(self._shoe, CardRead(card))

    async def misread(self) -> None:
        before = self.view.console
        self._shoe.send(Misread())
        await self.wait(PATIENCE_SECONDS, until=lambda: self.view.console != before)

    async def press(self, action: Action) -> None:
        await self._through(self._keypad, Button(action))

    async def tap(self, seat: ClientConnection, decision: Action, box: int) -> None:
        before = self._progress()
        await seat.send(
            msgspec.json.encode({"id": uuid4(), "type": decision, "box": box}), text=True
        )
        await self.wait(PATIENCE_SECONDS, until=lambda: self._progress() != before)

    async def _through(self, device: SimulatedDevice, reading: Reading) -> None:
        before = self._progress()
        device.send(reading)
        await self.wait(PATIENCE_SECONDS, until=lambda: self._progress() != before)

    def _progress(self) -> tuple[object, ...]:
        # Not `seq`, which also moves when a visitor bets or tips.
        view, felt = self.view, self.view.felt
        hands = (
            [(hand.cards, hand.is_active) for box in felt.boxes for hand in box.hands]
            if felt
            else []
        )
        return view.round, view.awaiting, view.prompt, hands, felt and felt.dealer
