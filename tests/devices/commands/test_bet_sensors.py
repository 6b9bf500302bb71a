"""Setting bet sensors up, and what an agent sends of them."""

import asyncio
import tomllib
from contextlib import asynccontextmanager

import pytest

from devices.agent.config import Device
from devices.agent.config_file import ConfigError, read_config_file
from devices.bets.sensors import spot_name
from devices.readings import Gap, Sensed
from devices.simulator import SimulatedDevice
from devices.wire import Settings
from tests.devices.mock_server import until

TAGS = [f"E0040100112233{number:02X}" for number in range(30)]


@asynccontextmanager
async def sensors(format_name, addresses=8):
    settings = Settings(spots={str(n): str(min(n, 7)) for n in range(1, addresses + 1)}, sweep=0.05)
    with SimulatedDevice(format_name, settings, "bets") as device:
        answering = asyncio.create_task(device.answer_polls())
        yield device, Device("bets", format_name, device.port, settings)
        answering.cancel()
        await asyncio.gather(answering, return_exceptions=True)


def lying(server, spot):
    sights = [each.spots[spot] for each in server.readings if spot in getattr(each, "spots", ())]
    return sights[-1].tags if sights else None


@pytest.mark.parametrize(("format_name", "tags"), [("feig", TAGS), ("modbus", ["present"])])
async def test_an_agent_sends_what_comes_to_rest_and_a_cut_cable_as_dead_spots(
    embed_agent, server, format_name, tags
):
    async with sensors(format_name) as (device, described):
        embed_agent(described)
        device.felt[3] = TAGS
        await until(lambda: lying(server, "3") == tuple(tags) and lying(server, "2") == ())
    await until(lambda: lying(server, "3") is None)
    assert [each for each in server.readings if not isinstance(each, Sensed)] == [
        Gap("agent_started")
    ]


async def test_a_chip_reader_is_never_asked_before_the_bus_has_been_quiet(embed_agent, server):
    async with sensors("feig") as (device, described):
        embed_agent(described)
        await until(lambda: device.chip_readers.hasty_frames or lying(server, "7") == ())
        assert device.chip_readers.hasty_frames == 0


@pytest.mark.parametrize("partial", [0x83, 0x93])
async def test_a_warning_is_read_but_a_spot_that_answers_in_part_is_not_sensed(
    embed_agent, server, partial
):
    async with sensors("feig", addresses=2) as (device, described):
        device.chip_readers.statuses[1] = 0x84
        device.felt[1] = TAGS[:3]
        embed_agent(described)
        await until(lambda: lying(server, "1") == tuple(TAGS[:3]))
        device.chip_readers.statuses[1] = partial
        await until(lambda: lying(server, "1") != tuple(TAGS[:3]))
        assert (lying(server, "1"), lying(server, "2")) == (None, ())


def test_a_hand_passing_over_a_presence_sensor_is_never_a_bet():
    with SimulatedDevice("modbus", role="bets") as device:
        module = device.format
    for tick in range(200):
        is_over_it = tick % 40 < 14
        module.feed(
            module.answer(module.poll, {1: ["hand"] * is_over_it, 2: ["chip"]}), tick * 0.05
        )
    assert len(module.sweeps) > 10
    assert all(sweep[2].tags and not sweep[1].tags for sweep in module.sweeps)


async def test_a_rack_is_enrolled_a_stack_at_a_time(cutcard, tmp_path):
    path = tmp_path / "chips.csv"
    path.write_text(f"tag,value\n{TAGS[0]},5.00")
    async with sensors("feig") as (device, _described):
        enrolling = await cutcard(
            "enrol", f"feig:{device.port}", path, "--chips", "25", "--address", 2
        )
        device.felt[2] = TAGS[:3]
        await enrolling.says("3 on the reader, 2 new.")
        await enrolling.says(f"Chip {TAGS[0]} is already enrolled, as 5.00.")
        assert await enrolling.stop() == 0
    assert path.read_text() == f"tag,value\n{TAGS[0]},5.00\n{TAGS[1]},25.00\n{TAGS[2]},25.00\n"


async def test_spots_are_mapped_by_moving_a_chip_and_naming_each(cutcard):
    async with sensors("feig") as (device, _described):
        mapping = await cutcard("spots", f"FEIG:{device.port}")
        mapping.type("1")
        await mapping.says("No sensor sees a chip.")
        for address, typed, name in ((5, "box 1", "1"), (2, "1 Any Pair", "1:any_pair")):
            device.felt[address] = [TAGS[address]]
            await mapping.says(f"Sensor {address}: 1 chip")
            mapping.type(typed)
            await mapping.says(f"Sensor {address} is spot {name}.")
        mapping.type("")
        assert await mapping.exit_status() == 0
    assert tomllib.loads(mapping.stdout)["bets"]["spots"] == {"2": "1:any_pair", "5": "1"}


@pytest.mark.parametrize("typed", [3, "3", "Box 3", "3:main"])
def test_a_spot_may_be_typed_in_any_plain_way(typed):
    assert spot_name(typed) == "3"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (3.2, "3.2"),
        ("Box 3 (place 2)", "3.2"),
        ("3.1:main", "3.1"),
        ("3.3 Any Pair", "3.3:any_pair"),
        ("3.2:21+3", "3.2:21_3"),
        ("3.21+3", "3:21_3"),
        ("3:2", "3:2"),
    ],
)
def test_a_place_is_told_from_a_side_bet_whose_id_begins_with_a_number(typed, name):
    assert spot_name(typed) == name


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('1 = "8"', "not a spot"),
        ('1 = "8.2"', "not a spot"),
        ('1 = "3.4:side"', "places 1 to 3"),
        ('1 = "3/2"', 'place 2 is "3.2"'),
        ('x = "1"', "sensor's number"),
    ],
)
def test_a_bad_spot_is_named_by_its_line(tmp_path, line, cause):
    (path := tmp_path / "agent.toml").write_text(
        f'[bets]\nformat="feig"\nport="p"\n[bets.spots]\n{line}'
    )
    with pytest.raises(ConfigError, match=f"line 5: .*{cause}"):
        read_config_file(path)
