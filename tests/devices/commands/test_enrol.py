import pytest

from devices.code_list import read_code_list
from devices.faces import DECK
from devices.readings import CardRead
from devices.simulator import SimulatedDevice

TAGS = {f"01C8F000{number:02X}": card for number, card in enumerate(DECK)}


@pytest.fixture
def reader():
    with SimulatedDevice("rfid") as reader:
        yield reader


async def test_a_sorted_deck_is_enrolled_in_one_pass(cutcard, reader, tmp_path):
    enrol = await cutcard("enrol", reader.port, tmp_path / "tags.csv")
    await enrol.says("present AS")
    reader.send(CardRead("AS", "000000078F"))
    reader.write(b"\x02000414CD7EA3\x03")
    for tag, card in TAGS.items():
        reader.send(CardRead(card, tag))
    assert await enrol.exit_status() == 0
    assert read_code_list(tmp_path / "tags.csv") == TAGS


async def test_a_reader_that_sends_each_tag_once_enrols_each_card_once(cutcard, reader, tmp_path):
    enrol = await cutcard("enrol", reader.port, tmp_path / "tags.csv")
    await enrol.says("present AS")
    reader.write(b"\x02000000000000\r\n\x03\x02000414CD7EA3\r\n\x03")
    await enrol.says("present 2S")
    # This one has no line ending to tell it by.
    reader.write(b"\x0201C8F0080031\x03")
    await enrol.says("Present the card again")
    reader.write(b"\x0201C8F0080031\x03")
    await enrol.says("present 3S")
    assert read_code_list(tmp_path / "tags.csv") == {"000414CD7E": "AS", "01C8F00800": "2S"}


async def test_a_second_run_asks_only_for_the_missing_card(cutcard, reader, tmp_path):
    rows = [f"{tag},{card}" for tag, card in TAGS.items() if card != "7H"]
    (tmp_path / "tags.csv").write_text("\r\n".join(["\ufeffCode,Card", *rows]))
    enrol = await cutcard("enrol", reader.port, tmp_path / "tags.csv")
    await enrol.says("present 7H")
    reader.send(CardRead("AS", "01C8F00000"))
    await enrol.says("already enrolled, as AS")
    reader.send(CardRead("7H", "0A0A0A0A0A"))
    assert await enrol.exit_status() == 0
    cards = read_code_list(tmp_path / "tags.csv")
    assert (len(cards), cards["0A0A0A0A0A"]) == (52, "7H")


async def test_stopping_early_keeps_the_cards_so_far(cutcard, reader, tmp_path):
    enrol = await cutcard("enrol", reader.port, tmp_path / "tags.csv", "--decks", 6)
    await enrol.says("Deck 1 of 6: present AS")
    reader.send(CardRead("AS", "01C8F00000"))
    await enrol.says("present 2S")
    assert await enrol.stop() == 1
    assert read_code_list(tmp_path / "tags.csv") == {"01C8F00000": "AS"}


async def test_some_other_file_is_left_as_it_is(cutcard, reader, tmp_path):
    (tmp_path / "rota.csv").write_text("dealer;shift")
    enrol = await cutcard("enrol", reader.port, tmp_path / "rota.csv")
    assert await enrol.exit_status() == 2
    assert (tmp_path / "rota.csv").read_text() == "dealer;shift"
