"""A technician at a simulated table, with and without planted faults."""

import asyncio
import json
import random
import re
import sys
from contextlib import AsyncExitStack
from itertools import cycle

import pytest

from devices.bets.feig_frames import INVENTORY
from devices.commands.commission import main
from devices.faces import DECK
from devices.readings import PRESENT, CardRead, CutCard, Misread, Withheld
from devices.simulator import SimulatedDevice
from devices.wire import Settings
from tests.devices import command_line

SHUFFLED = random.Random(1).sample(DECK, len(DECK))
CODES = {f"01C8F000{number:02X}": card for number, card in enumerate(DECK)}
STACK = [f"E0040100112233{number:02X}" for number in range(5)]
HIT = {"H": "hit"}
#: However busy the computer is, nothing counts as slow, and no simulated device as silent.
PATIENT = ("--slow", 3600, "--stack", len(STACK))
PATIENT_CUTCARD = """
from casino.cli import main
from devices.commissioning import buttons, deck
from devices.formats.feig import Feig
from devices.wire import PolledFormat
Feig.answer_seconds = PolledFormat.offline_after_seconds = 60
deck.TOGETHER_SECONDS, buttons.BOUNCE_SECONDS = 0, 60
main()
"""


class Table:
    """Its ports are links, so that one can be pulled out and plugged in again."""

    def __init__(self, folder, cutcard, stack):
        self._folder, self._cutcard, self._stack = folder, cutcard, stack
        self._sections, self._answering = {}, {}

    def plug_in(self, role, format_name, **settings):
        device = SimulatedDevice(format_name, Settings(**settings), role)
        self._answering[role] = device, asyncio.create_task(device.answer_polls())
        (self._folder / role).symlink_to(device.port)
        self._stack.push_async_callback(self.pull_out, role)
        lines = [f"[{role}]", f'format = "{format_name}"', f'port = "{self._folder / role}"']
        if codes := settings.pop("codes", None):
            (self._folder / "codes.csv").write_text("\n".join(map(",".join, codes.items())))
            settings["codes"] = "codes.csv"
        lines += [f"{name} = {json.dumps(it).replace(':', '=')}" for name, it in settings.items()]
        self._sections[role] = "\n".join(lines)
        return device

    async def pull_out(self, role):
        if role in self._answering:
            device, answering = self._answering.pop(role)
            (self._folder / role).unlink()
            answering.cancel()
            await asyncio.gather(answering, return_exceptions=True)
            device.close()

    async def commission(self, *options):
        (config := self._folder / "agent.toml").write_text("\n".join(self._sections.values()))
        return await self._cutcard("commission", "--config", config, *PATIENT, *options)


@pytest.fixture
async def table(tmp_path, cutcard, monkeypatch):
    monkeypatch.setattr(command_line, "CUTCARD", (sys.executable, "-c", PATIENT_CUTCARD))
    async with AsyncExitStack() as stack:
        yield Table(tmp_path, cutcard, stack)


def judge_by(monkeypatch, setting):
    program = PATIENT_CUTCARD.replace("main()", f"{setting}\nmain()")
    monkeypatch.setattr(command_line, "CUTCARD", (sys.executable, "-c", program))


async def deal(run, shoe, readings, *, cards=None, times=1):
    await run.says("Run one whole deck", times)
    for each in readings:
        shoe.send(CardRead(each) if isinstance(each, str) else each)
    await run.says(f"\n{cards or len(readings)} read", times)
    run.type("")


async def finish(run, times=1):
    """The exit status, after going on from the last step."""
    await run.says("Press Enter to go on", times)
    run.type("")
    return await run.exit_status()


async def cover(run, sensors, address, felt, *, is_seen=True):
    await run.says(f"(sensor {address}), and leave it.")
    sensors.felt |= felt
    if not is_seen:
        run.type("")
    await run.says(f"(sensor {address}). If nothing")
    sensors.felt |= {at: [] for at in felt}


async def fill(run, sensors, felt):
    await run.says("on every spot at once")
    sensors.felt |= felt
    run.type("")


def faults(run):
    return re.findall(r"^  (?!note:)(.*)", run.stdout, re.MULTILINE)


async def decoded(cutcard, *arguments):
    decode = await cutcard("decode", *arguments)
    assert await decode.exit_status() == 0, decode.stderr
    return [json.loads(line) for line in decode.stdout.splitlines()]


async def test_a_sound_table_passes_and_its_saved_bytes_decode(table, cutcard, tmp_path):
    shoe, side = table.plug_in("shoe", "rfid", codes=CODES), table.plug_in("side", "beetek")
    panel = table.plug_in("buttons", "modbus", address=2, actions={"1": "hit", "12": "stand"})
    bets = table.plug_in("bets", "feig", spots={"4": "1", "9": "2"}, sweep=0.02)
    run = await table.commission("--save", saved := tmp_path / "saved")
    await deal(run, shoe, SHUFFLED)
    await run.says("Is that its order?")
    assert " ".join(SHUFFLED[:13]) in run.stderr
    run.type("y\n")
    await deal(run, side, DECK, times=2)
    run.type("")
    for action in ("hit", "stand"):
        await run.says(f"Press {action}")
        panel.press(action)
    await run.says("Press Enter to go on", 3)
    run.type("")
    for address in (4, 9):
        await cover(run, bets, address, {address: STACK})
    await fill(run, bets, {4: STACK[:2], 9: STACK[2:]})
    assert (await finish(run, 4), faults(run)) == (0, [])
    assert run.stdout.count(": passed") == 4
    assert (saved / "report.txt").read_text() == run.stdout

    cards = await decoded(cutcard, "--codes", tmp_path / "codes.csv", saved / "shoe.txt")
    assert [each["card"] for each in cards] == SHUFFLED
    assert "01C8F0" not in (saved / "shoe.txt").read_text()
    presses = await decoded(cutcard, "--protocol", "modbus", saved / "buttons.txt")
    assert [each["action"] for each in presses] == ["hit", "stand"]
    assert (await decoded(cutcard, saved / "bets.txt"))[0] == {
        "type": "chips", "address": 4, "tags": STACK,
    }  # fmt: skip


async def test_a_shuffled_decks_missed_doubled_and_misread_cards_are_named(table):
    shoe, deck = table.plug_in("shoe", "barcode"), SHUFFLED
    run = await table.commission()
    scans = [deck[0], *deck[:5], Misread(), *deck[5:20], deck[9], *deck[21:51]]
    await deal(run, shoe, scans, cards=52)
    assert await finish(run) == 1
    assert faults(run) == [
        "misread: A scan failed at card 7.",
        f"missed: {' '.join(sorted([deck[20], deck[51]], key=DECK.index))}.",
        f"doubled: {deck[0]} came as cards 1 and 2.",
        f"misread: {deck[9]} came as cards 11 and 22, so one of them is some other card.",
    ]


async def test_a_reader_that_swaps_two_cards_fails_when_the_technician_says_so(table):
    shoe = table.plug_in("shoe", "barcode")
    run = await table.commission()
    await deal(run, shoe, [DECK[1], DECK[0], *DECK[2:]])
    await run.says("Is that its order?")
    run.type("")
    await run.says("Is that its order?", 2)
    run.type("n")
    assert await finish(run) == 1
    assert faults(run) == ["misread: The cards were not those that were read. Check the code list."]


async def test_a_shoe_may_withhold_a_value_only_until_the_next_card(table):
    shoe = table.plug_in("shoe", "angel_eye")
    run = await table.commission()
    at_once = [Withheld(1), CardRead(DECK[0], position=1)]
    late = [Withheld(2), DECK[2], CardRead(DECK[1], position=2)]
    await deal(run, shoe, [*at_once, *late, Withheld(3), *DECK[4:]], cards=52)
    assert await finish(run) == 1
    assert faults(run) == [
        "slow: The shoe held a value back, which blackjack needs at once.",
        "missed: The shoe never gave the value of card 4.",
        "missed: 4S.",
    ]


async def test_a_tag_that_is_not_enrolled_or_is_listed_as_another_card_is_named(table):
    codes = CODES | {"01C8F00033": "AS"}
    shoe = table.plug_in("shoe", "rfid", codes=codes)
    run = await table.commission()
    tags = ["0123456789", *codes]
    await deal(run, shoe, [CardRead("", tag) for tag in tags], cards=52)
    assert await finish(run) == 1
    assert faults(run) == [
        "alarm: A card that is not enrolled is on the reader.",
        "missed: KD.",
        "misread: AS came as cards 1 and 52, with two tags. Check the code list.",
    ]


async def test_a_slow_card_is_named_and_a_few_cards_are_never_shown(table):
    shoe = table.plug_in("shoe", "barcode")
    run = await table.commission("--slow", 0.001)
    await run.says("Run one whole deck")
    shoe.draw("QD")
    await run.says("1 read")
    await asyncio.sleep(0.01)
    await deal(run, shoe, ["QD"], cards=2)
    assert await finish(run) == 1
    assert faults(run)[0].startswith("slow: The wait for card 2 was")
    assert faults(run)[1:] == ["missed: Only 1 of the 52 cards were read."]
    assert "QD" not in run.stdout + run.stderr.replace(shoe.port, "")


async def test_swapped_ports_are_named(table):
    table.plug_in("shoe", "barcode")
    side = table.plug_in("side", "barcode")
    run = await table.commission()
    await run.says("Run one whole deck")
    side.draw("AS")
    run.type("")
    await run.says("Press Enter to go on")
    run.type("q")
    assert await run.exit_status() == 1
    assert "Are two ports swapped?" in faults(run)[0]
    assert faults(run)[1:] == ["missed: The reader sent nothing. Check its cable, power and port."]


async def test_a_button_that_repeats_is_dead_or_is_another_is_named(table, monkeypatch):
    judge_by(monkeypatch, "buttons.BOUNCE_SECONDS = -1")
    actions = {"H": "hit", "S": "stand", "D": "double", "N": "next"}
    keypad = table.plug_in("buttons", "keys", actions=actions)
    run = await table.commission()
    for action, sent in (("hit", b"HH"), ("stand", b"D"), ("double", b""), ("next", b"n")):
        await run.says(f"Press {action}")
        keypad.write(sent)
        if not sent:
            run.type("")
    assert await finish(run) == 1
    assert faults(run) == [
        "doubled: hit (key H) came 2 times.",
        "misread: stand (key S) gave double.",
        "missed: double (key D) gave nothing.",
    ]


async def test_a_module_that_is_read_too_seldom_for_a_tap_is_slow(table):
    panel = table.plug_in("buttons", "modbus", actions={"1": "hit"})
    run = await table.commission("--slow", 0.01)
    await run.says("Press hit")
    panel.press("hit")
    assert await finish(run) == 1
    (slow,) = faults(run)
    assert slow.startswith("slow: The module went")


async def test_a_module_that_never_answers_is_offline(cutcard):
    with SimulatedDevice("modbus") as panel:
        run = await cutcard("commission", "--buttons", f"modbus:{panel.port}")
        assert await finish(run) == 1
    assert faults(run) == [f"offline: {panel.port}: it does not answer."]


async def test_chip_readers_that_are_dead_partial_short_or_see_a_neighbour_are_named(table):
    spots = {str(box): str(box) for box in range(1, 5)}
    bets = table.plug_in("bets", "feig", spots=spots, sweep=0.02)
    bets.felt[4], bets.chip_readers.statuses[4] = STACK, 0x80
    run = await table.commission("--slow", 0.001)
    await cover(run, bets, 1, {1: STACK, 2: STACK[:1]})
    await cover(run, bets, 2, {2: STACK[:4]})
    bets.chip_readers.statuses[3] = 0x93
    await cover(run, bets, 3, {3: STACK}, is_seen=False)
    await fill(run, bets, {1: STACK[:1], 3: STACK[1:]})
    assert await finish(run) == 1
    assert faults(run)[:4] == [
        "missed: spot 4 (sensor 4) answers with status 80.",
        "doubled: spot 2 (sensor 2) saw what lay on spot 1 (sensor 1), in 4 of 4 looks.",
        "missed: spot 2 (sensor 2) saw 4 chips for 5, in 4 of 4 looks.",
        "missed: spot 3 (sensor 3) lists only some of its chips, with status 93, in 4 of 4 looks.",
    ]
    assert "missed: spot 2 lost its bet on a full table." in faults(run)
    assert faults(run)[-1].startswith("slow: A sweep of the spots takes")


async def test_presence_sensors_that_are_stuck_or_crossed_are_named(table):
    bets = table.plug_in("bets", "modbus", spots={"1": "1", "2": "2", "3": "3"}, sweep=0.02)
    bets.felt[3] = [PRESENT]
    run = await table.commission()
    await run.says("Clear the felt.")
    run.type("")
    await cover(run, bets, 1, {2: [PRESENT]})
    await cover(run, bets, 2, {2: [PRESENT]})
    assert await finish(run) == 1
    assert faults(run) == [
        "misread: spot 3 (sensor 3) sees chips on a clear felt.",
        "missed: spot 1 (sensor 1) saw nothing, in 4 of 4 looks.",
        "misread: spot 2 (sensor 2) saw what lay on spot 1 (sensor 1), in 4 of 4 looks.",
    ]


@pytest.mark.parametrize("leaving", ["skip", "quit", "end of input", "Ctrl-C"])
async def test_a_step_that_is_left_is_no_pass(table, leaving):
    table.plug_in("shoe", "barcode")
    run = await table.commission()
    await run.says("Run one whole deck")
    ways = {"end of input": run.process.stdin.close, "Ctrl-C": run.process.terminate}
    ways.get(leaving, lambda: run.type(leaving))()
    assert await run.exit_status() == 1
    assert run.stdout.endswith(
        f"{'skipped' if leaving == 'skip' else 'not finished'}\nThe table has NOT passed.\n"
    )


async def test_a_port_that_is_pulled_out_fails_its_step_which_can_be_repeated(table):
    table.plug_in("shoe", "barcode")
    run = await table.commission()
    await run.says("Run one whole deck")
    await table.pull_out("shoe")
    await run.says("Press Enter to go on")
    shoe = table.plug_in("shoe", "barcode")
    await run.says("is online.")
    run.type("r")
    await run.says("Run one whole deck", 2)
    await deal(run, shoe, DECK)
    await run.says("Did you find the cause")
    run.type("y")
    assert await finish(run, 2) == 0
    (earlier,) = faults(run)
    assert earlier.startswith("in an earlier try, offline:")
    assert "it was pulled out" in earlier


async def test_a_port_that_drops_out_after_its_step_has_not_passed(table):
    shoe = table.plug_in("shoe", "barcode")
    run = await table.commission()
    await deal(run, shoe, DECK)
    await run.says("Press Enter to go on")
    await table.pull_out("shoe")
    await run.says("is offline")
    assert await finish(run) == 1
    assert "later: it was pulled out" in faults(run)[0]


async def test_a_shoe_that_loses_a_frame_after_its_step_has_not_passed(table):
    shoe, keypad = table.plug_in("shoe", "angel_eye"), table.plug_in("buttons", "keys", actions=HIT)
    run = await table.commission()
    await deal(run, shoe, DECK)
    await run.says("Press Enter to go on")
    run.type("")
    await run.says("Press hit")
    shoe.format.encode(CutCard())
    shoe.send(CutCard())
    keypad.press("hit")
    assert await finish(run, 2) == 1
    assert faults(run) == ["missed: Later: The device lost a frame, or started again."]


async def test_a_lucky_second_try_is_no_pass(table):
    keypad = table.plug_in("buttons", "keys", actions=HIT)
    run = await table.commission()
    await run.says("Press hit")
    run.type("")
    await run.says("Press Enter to go on")
    run.type("r")
    await run.says("Press hit", 2)
    keypad.press("hit")
    await run.says("Did you find the cause")
    run.type("n")
    assert await finish(run, 2) == 1
    assert faults(run)[0] == "unsteady: It failed and then passed, with nothing mended."


async def test_a_reader_that_sends_its_cards_in_a_batch_is_slow(table, monkeypatch):
    judge_by(monkeypatch, "deck.TOGETHER_SECONDS = 60")
    shoe = table.plug_in("shoe", "barcode")
    run = await table.commission()
    await deal(run, shoe, DECK)
    assert await finish(run) == 1
    (slow,) = faults(run)
    assert slow.startswith("slow: Cards came in batches.")


async def test_a_bounce_that_the_server_drops_is_named_and_passes(table):
    keypad = table.plug_in("buttons", "keys", actions=HIT)
    run = await table.commission()
    await run.says("Press hit")
    keypad.write(b"HH")
    assert await finish(run) == 0
    assert "note: hit (key H) bounces" in run.stdout


async def test_a_button_that_latches_is_named(table):
    panel = table.plug_in("buttons", "modbus", actions={"1": "hit"})
    run = await table.commission()
    await run.says("Press hit")
    panel.format.idle_answer = bytes.fromhex("01 02 01 01 60 48")
    await run.says("Let go of it.")
    run.type("")
    assert await finish(run) == 1
    assert faults(run) == [
        "missed: hit (input 1) stays down. It must be normally open, and not latch."
    ]


@pytest.mark.parametrize(("every", "status"), [(4, 1), (16, 0)])
async def test_a_chip_reader_may_miss_a_chip_only_seldom(table, every, status):
    bets = table.plug_in("bets", "feig", spots={"1": "1"}, sweep=0.02)
    looks, answer = cycle([STACK[1:], *[STACK] * (every - 1)]), bets.chip_readers.answer

    def answer_unsteadily(question, felt, now):
        is_an_inventory = felt[1] and question[2] == INVENTORY
        return answer(question, {1: next(looks)} if is_an_inventory else felt, now)

    bets.chip_readers.answer = answer_unsteadily
    run = await table.commission()
    await cover(run, bets, 1, {1: STACK})
    await fill(run, bets, {1: STACK})
    assert await finish(run) == status
    assert len(faults(run)) == status


def test_a_folder_that_cannot_be_written_is_refused_before_any_step(tmp_path, capsys, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert main(["--shoe", f"barcode:{tmp_path / 'port'}", "--save", "."]) == 2
    assert "Cannot save in" in capsys.readouterr().err


async def test_a_running_agent_is_named_and_keeps_its_port(start_agent, cutcard, shoe):
    await start_agent()
    run = await cutcard("commission", "--shoe", f"barcode:{shoe.port}")
    assert await run.exit_status() == 1
    assert f"Another program holds {shoe.port}. If the table's agent is running" in run.stderr


def test_an_earlier_recording_is_never_written_over(tmp_path, capsys):
    (tmp_path / "shoe.txt").touch()
    assert main(["--shoe", f"barcode:{tmp_path / 'port'}", "--save", str(tmp_path)]) == 2
    assert "is not empty" in capsys.readouterr().err
