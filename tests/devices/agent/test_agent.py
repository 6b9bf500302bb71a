"""The agent as a process, from a pseudo-terminal to a socket."""

import re
import resource
import shutil
import stat

import psutil
import pytest

from devices.agent.spool import Spool, spool_path
from devices.faces import DECK
from devices.readings import Button, CardRead, Gap
from tests.devices.mock_server import TOKEN, until

STARTED = Gap("agent_started")


@pytest.fixture
def spool(tmp_path):
    return spool_path(tmp_path / "data", TOKEN)


async def test_cards_and_buttons_arrive_in_one_order(start_agent, server, shoe, keypad):
    await start_agent("--buttons", f"keys:{keypad.port}")
    script = [CardRead("8S"), Button("split"), CardRead("8S"), CardRead("8S"), Button("stand")]
    for count, reading in enumerate(script, 2):
        (shoe if isinstance(reading, CardRead) else keypad).send(reading)
        await until(lambda count=count: len(server.committed) >= count)

    assert server.readings == [STARTED, *script]
    deliveries = list(server.committed.values())
    assert [(each.number, each.role, each.rescans) for each in deliveries[1:3]] == [
        (2, "shoe", True),
        (3, "buttons", False),
    ]
    assert server.online == {"shoe": True, "buttons": True}
    assert server.hellos[0].now >= server.received[0].at


async def test_the_agent_loads_only_what_it_needs_and_logs_no_card(start_agent, server, shoe):
    agent = await start_agent(PYTHONPROFILEIMPORTTIME="1")
    shoe.draw("QD")
    await until(lambda: server.cards)
    assert await agent.stop() == 0
    assert "websockets" in agent.stderr
    assert not re.search(r"django|celery|pymodbus|\bQD\b", agent.stderr)


async def test_cards_drawn_while_the_server_is_down_come_when_it_returns(start_agent, server, shoe):
    agent = await start_agent()
    await agent.says("Connected")
    await server.stop()
    for card in DECK * 3:
        shoe.draw(card)
    await agent.says("No link")
    await server.start()
    await until(lambda: len(server.cards) == 156)
    assert server.cards == list(DECK * 3)


async def test_a_killed_agent_sends_again_just_what_was_not_acknowledged(start_agent, server, shoe):
    agent = await start_agent()
    shoe.draw("AS")
    await until(lambda: server.cards)
    await agent.kill()
    server.acknowledges = False
    agent = await start_agent()
    shoe.draw("2S")
    await until(lambda: len(server.cards) == 2)
    await agent.kill()
    unacknowledged = server.received[-2:]

    server.acknowledges = True
    await start_agent()
    shoe.draw("3S")
    await until(lambda: len(server.cards) == 3)
    assert server.received[-4:-2] == unacknowledged
    assert server.readings[::2] == [STARTED] * 3
    assert server.cards == ["AS", "2S", "3S"]
    assert len({hello.spool for hello in server.hellos}) == 1


async def test_the_spool_is_private_and_lets_go_of_what_is_committed(
    start_agent, server, shoe, spool
):
    agent = await start_agent()
    for card in DECK:
        shoe.draw(card)
    # The agent keeps 50 in flight, so it has had three acknowledgements by now.
    await until(lambda: len(server.cards) == 52)
    await agent.stop()
    assert stat.S_IMODE(spool.stat().st_mode) == 0o600
    kept = Spool(spool)
    assert kept.last_number() == 53
    assert all(entry.number > 3 for entry in kept.entries())
    kept.close()


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk_is_loud_and_loses_nothing(start_agent, server, shoe):
    agent = await start_agent()
    await until(lambda: server.readings)
    process = psutil.Process(agent.process.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    shoe.draw("AS")
    shoe.draw("KD")
    await agent.says("ERROR The agent cannot write to its spool")
    await until(lambda: server.status.fault)
    assert server.cards == []

    process.rlimit(resource.RLIMIT_FSIZE, usual)
    await until(lambda: not server.status.fault and len(server.cards) == 2)
    assert server.readings == [STARTED, CardRead("AS"), CardRead("KD")]


async def test_a_spool_restored_from_an_old_copy_loses_no_new_card(
    start_agent, server, shoe, spool, tmp_path
):
    agent = await start_agent()
    await until(lambda: server.readings)
    await agent.stop()
    shutil.copy(spool, tmp_path / "image")
    agent = await start_agent()
    shoe.draw("AS")
    await until(lambda: server.cards)
    await agent.stop()

    shutil.copy(tmp_path / "image", spool)
    await start_agent()
    shoe.draw("KD")
    await until(lambda: len(server.cards) == 2)
    assert server.readings == [STARTED, STARTED, CardRead("AS"), STARTED, CardRead("KD")]


async def test_a_revoked_tokens_readings_can_go_out_under_its_successor(
    start_agent, server, shoe, spool
):
    await server.stop()
    agent = await start_agent()
    shoe.write(b"A")
    await agent.says("is sending")
    shoe.write(b"S\r")
    server.tokens = {"successor"}
    await server.start()
    assert await agent.exit_status() == 1
    assert f"--spool {spool}" in agent.stderr

    await start_agent("--spool", spool, token="successor")
    await until(lambda: len(server.readings) == 3)
    assert server.readings == [STARTED, CardRead("AS"), STARTED]


async def test_a_second_agent_on_one_spool_is_refused(start_agent, cutcard, server, shoe, keypad):
    await start_agent()
    second = await cutcard("agent", "--server", server.url, "--buttons", f"keys:{keypad.port}")
    assert await second.exit_status() == 1
    assert "Another agent is using the spool" in second.stderr
    shoe.draw("AS")
    await until(lambda: server.cards == ["AS"])


async def test_a_damaged_spool_is_reported_and_left_alone(cutcard, server, shoe, spool):
    spool.parent.mkdir(parents=True)
    spool.write_bytes(b"not a spool" * 100)
    agent = await cutcard("agent", "--server", server.url, "--shoe", f"barcode:{shoe.port}")
    assert await agent.exit_status() == 1
    assert agent.stderr.startswith("Cannot open the spool")
    assert spool.read_bytes() == b"not a spool" * 100
