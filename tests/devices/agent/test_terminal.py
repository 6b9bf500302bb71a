"""A serial port's lock and its parity."""

import fcntl
import os
import struct
import sys
import termios
from contextlib import closing

import pytest

from devices.agent.config import Device
from devices.agent.port import open_port
from devices.agent.terminal import Terminal
from devices.readings import Alarm
from tests.devices.mock_server import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="asks Linux about the lock")

TIOCGEXCL = 0x80045440


@pytest.fixture
def onlooker(shoe):
    descriptor = os.open(shoe.port, os.O_RDONLY | os.O_NOCTTY)
    yield descriptor
    os.close(descriptor)


def is_locked(descriptor):
    return struct.unpack("i", fcntl.ioctl(descriptor, TIOCGEXCL, bytes(4))) != (0,)


async def test_the_kernel_keeps_other_programs_from_a_port_until_it_is_closed(shoe, onlooker):
    with closing(await open_port(shoe.port, 9600)):
        assert is_locked(onlooker)
        with pytest.raises(OSError, match="another program"):
            await open_port(shoe.port, 9600)
        assert is_locked(onlooker)
    assert not is_locked(onlooker)


def intrude(shoe):
    # Root would need no such help.
    shoe.unlock()
    return os.open(shoe.port, os.O_RDONLY | os.O_NOCTTY)


async def test_a_program_that_opens_the_port_all_the_same_raises_an_alarm(
    embed_agent, server, shoe
):
    agent, _running = embed_agent(Device("shoe", "barcode", shoe.port))
    await agent.ready()

    with os.fdopen(intrude(shoe)):
        alarm = Alarm("Another program has opened the shoe port, so readings may be lost.")
        await until(lambda: alarm in server.readings)


def test_only_a_program_that_stays_is_an_intruder(shoe):
    with closing(Terminal(shoe.port)) as port:
        os.close(intrude(shoe))
        assert [port.has_an_intruder(), port.has_an_intruder()] == [False, False]
        with os.fdopen(intrude(shoe)):
            assert [port.has_an_intruder(), port.has_an_intruder()] == [False, True]
        assert not port.has_an_intruder()


@pytest.mark.parametrize(("framing", "is_checked"), [("8E1", True), ("8O1", True), ("8N1", False)])
async def test_parity_is_checked_where_there_is_any(shoe, onlooker, framing, is_checked):
    flags, *rest = termios.tcgetattr(onlooker)
    termios.tcsetattr(onlooker, termios.TCSANOW, [flags | termios.IGNPAR, *rest])

    with closing(await open_port(shoe.port, 9600, framing)):
        flags = termios.tcgetattr(onlooker)[0]

    assert (flags & (termios.INPCK | termios.IGNPAR) == termios.INPCK) == is_checked
