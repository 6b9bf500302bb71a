"""A dealer whose cards go through a shoe on a serial-to-Ethernet box, and a real agent."""

import asyncio
import os
import socket
import subprocess
from contextlib import contextmanager
from uuid import UUID

from devices.formats.beetek import BeeTek
from devices.readings import CardRead
from devices.wire import Settings
from tests.faults.floor.clients import RETRY_SECONDS
from tests.faults.floor.dealer import Dealer
from tests.running_casino import CUTCARD, eventually


@contextmanager
def shoe_with_an_agent(folder, proxy, token):
    """Gives a function that draws a card."""
    log, config = folder / "agent.log", folder / "agent.toml"
    with socket.create_server(("127.0.0.1", 0)) as box, log.open("w") as stderr:
        port = f"socket://127.0.0.1:{box.getsockname()[1]}"
        config.write_text(
            f'server = "{proxy.url}"\ntoken = "{token}"\nca_file = "{proxy.certificate}"\n'
            f'[shoe]\nformat = "beetek"\nport = "{port}"\n'
        )
        config.chmod(0o600)
        command = [*CUTCARD, "agent", "--config", config, "--spool", folder / "spool"]
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        with subprocess.Popen(command, stderr=stderr, env=environment) as agent:
            try:
                eventually(lambda: "ready" in log.read_text() or agent.poll() is not None)
                assert agent.poll() is None, log.read_text()
                with box.accept()[0] as wire:
                    yield lambda card: wire.sendall(BeeTek(Settings()).encode(CardRead(card)))
            finally:
                agent.kill()


class ShoeDealer(Dealer):
    """Draws each card once. Only the agent's spool stands between an outage and its loss."""

    def __init__(self, dealer, proxy, draw):
        super().__init__(dealer.sender, dealer.chance, dealer.note, dealer.pause)
        self.proxy, self.draw = proxy, draw

    async def _deal_card(self, card):
        sender = self.sender
        request = (f"/api/tables/{sender.table}", sender.token)
        async with self.turn:
            self.draw(card)
            while True:
                await asyncio.sleep(RETRY_SECONDS)
                status, view = await asyncio.to_thread(self.proxy.attempt, *request)
                if status == 200 and view["felt"] != sender.view["felt"]:
                    break
            sender.view, self.seq = view, view["seq"]
            id_ = UUID(int=self.chance.getrandbits(128), version=5)
            command = {"id": str(id_), "type": "card", "card": card}
            self.note(command=command, error="", seq=self.seq, attempts=1)
        await asyncio.sleep(self.pause)
