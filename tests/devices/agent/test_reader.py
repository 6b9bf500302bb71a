"""Ports that come and go."""

import asyncio
import ctypes
import socket
import struct
import sys

import pytest

from devices.agent import port
from devices.agent.config import Device
from devices.readings import Alarm, Button, CardRead, Gap
from devices.simulator import SimulatedDevice
from tests.devices.mock_server import until

STARTED, RESTORED = Gap("agent_started"), Gap("port_restored")


class Box:
    """A serial-to-Ethernet box."""

    def __init__(self, listener):
        self._listener = listener
        self.port = f"socket://127.0.0.1:{listener.getsockname()[1]}"

    async def accept(self):
        async with asyncio.timeout(30):
            connection, _ = await asyncio.get_running_loop().sock_accept(self._listener)
        return connection


@pytest.fixture
def box():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield Box(listener)


def cut_the_power(connection):
    """Has the kernel drop every packet for this socket, so that not even a reset comes back."""
    so_attach_filter, return_constant = 26, 0x06
    program = ctypes.create_string_buffer(struct.pack("HBBI", return_constant, 0, 0, 0))
    connection.setsockopt(
        socket.SOL_SOCKET, so_attach_filter, struct.pack("HP", 1, ctypes.addressof(program))
    )


def plug_in(device, name):
    name.unlink(missing_ok=True)
    name.symlink_to(device.port)


async def test_an_unplugged_shoe_comes_back_behind_a_gap(cutcard, server, keypad, tmp_path):
    name = tmp_path / "ttyUSB0"
    devices = ("--shoe", f"barcode:{name}", "--buttons", f"keys:{keypad.port}")
    with SimulatedDevice("barcode") as shoe:
        plug_in(shoe, name)
        agent = await cutcard("agent", "--server", server.url, *devices)
        await agent.says("Agent ready")
        shoe.write(b"AS\r2")
        await until(lambda: server.cards)
        name.unlink()
    await until(lambda: server.online == {"shoe": False, "buttons": True})
    keypad.press("call")
    await until(lambda: Button("call") in server.readings)

    with SimulatedDevice("barcode") as shoe:
        plug_in(shoe, name)
        await until(lambda: server.online["shoe"])
        shoe.draw("KD")
        await until(lambda: len(server.cards) == 2)
        name.unlink()
    assert server.readings == [STARTED, CardRead("AS"), Button("call"), RESTORED, CardRead("KD")]


async def test_an_agent_is_not_ready_until_its_missing_port_appears(
    cutcard, server, shoe, tmp_path
):
    agent = await cutcard("agent", "--server", server.url, "--shoe", f"barcode:{tmp_path}/tty")
    await until(lambda: server.online == {"shoe": False})
    await agent.says("No such file or directory")
    assert "Agent ready" not in agent.stderr
    plug_in(shoe, tmp_path / "tty")
    await agent.says("Agent ready")
    await until(lambda: server.readings == [STARTED, RESTORED])


async def test_a_box_that_hangs_up_is_dialled_again(embed_agent, server, box):
    embed_agent(Device("side", "beetek", box.port))
    for card in (b"<Card:AS>", b"<Card:KD>"):
        with await box.accept() as connection:
            connection.sendall(card)
    await until(lambda: len(server.cards) == 2)
    assert server.readings[:4] == [STARTED, CardRead("AS"), RESTORED, CardRead("KD")]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's socket filters")
async def test_a_box_that_dies_without_a_word_is_noticed(embed_agent, server, box, monkeypatch):
    monkeypatch.setitem(port.KEEPALIVE, "TCP_KEEPIDLE", 1)
    monkeypatch.setitem(port.KEEPALIVE, "TCP_USER_TIMEOUT", 1000)
    embed_agent(Device("shoe", "barcode", box.port))
    with await box.accept() as dead:
        cut_the_power(dead)
        with await box.accept() as connection:
            connection.sendall(b"AS\r")
            await until(lambda: server.cards)
    assert server.readings[:3] == [STARTED, RESTORED, CardRead("AS")]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's socket filters")
async def test_a_box_that_dies_while_it_is_polled_is_dialled_again(embed_agent, box, monkeypatch):
    monkeypatch.setitem(port.KEEPALIVE, "TCP_USER_TIMEOUT", port.KEEPALIVE["TCP_USER_TIMEOUT"] // 5)
    embed_agent(Device("buttons", "modbus", box.port))
    with await box.accept() as dead:
        cut_the_power(dead)
        with await box.accept() as connection:
            poll = await asyncio.get_running_loop().sock_recv(connection, 8)
    assert poll == bytes.fromhex("01 02 00 00 00 08 79 CC")


async def test_a_scanner_with_no_line_ending_is_heard(embed_agent, server, shoe):
    agent, _running = embed_agent(Device("shoe", "barcode", shoe.port))
    await agent.ready()
    shoe.write(b"AS")
    await until(lambda: server.cards == ["AS"])
    shoe.write(b"7D5H")
    await until(lambda: isinstance(server.readings[-1], Alarm))
    assert server.cards == ["AS"]


async def test_a_modbus_panel_is_online_only_while_it_answers(embed_agent, server):
    with SimulatedDevice("modbus") as panel:
        embed_agent(Device("buttons", "modbus", panel.port))
        await until(lambda: server.online == {"buttons": False})
        answering = asyncio.create_task(panel.answer_polls())
        await until(lambda: server.online == {"buttons": True})
        panel.press("double")
        await until(lambda: Button("double") in server.readings)
        answering.cancel()
        await asyncio.wait([answering])
    assert server.readings[:2] == [STARTED, RESTORED]
    assert server.readings.count(Button("double")) == 1


async def test_a_shoe_is_never_written_to(embed_agent, server, box):
    _, running = embed_agent(Device("shoe", "angel_eye", box.port))
    with await box.accept() as connection:
        connection.sendall(bytes.fromhex("05 31 44 81 B1 03 34 36"))
        await until(lambda: server.cards == ["AS"])
        running.cancel()
        assert await asyncio.get_running_loop().sock_recv(connection, 100) == b""
