"""No English reaches a seat in Chinese from a real table, not even as a sentence's value."""

import json
import re
from uuid import uuid4

import msgspec
from django.db import transaction

from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.machine.dispatch import COMMANDS
from tables.play.screen_data import Views
from tables.play.store.snapshot import read_snapshot
from tables.play.store.submit import submit
from tables.wording.languages import in_language
from tables.wording.sentences import name_text
from tests.dealt_table import DealtTable

SEATS_COMMANDS = [
    command.__struct_config__.tag for command, it in COMMANDS.items() if "seat" in it.roles.split()
]
#: For the commands that take fields. Most of them are wrong in some way.
FIELDS = {
    "bet": [
        {"box": 4, "bet": "1"},
        {"box": 4, "bet": "400"},
        {"box": 1, "bet": "10"},
        {"box": 4, "bet": "10", "side_bets": {"lucky_ladies": "99"}},
        {"box": 4, "bet": "0", "side_bets": {"buster": "5"}},
        {"box": 1, "bet": "10", "place": 2},
    ],
    "insure": [{"box": 4, "amount": "9"}, {"box": 4, "even_money": True}, {"box": 1}],
    "follow": [{"doubles": False, "splits": False}],
    "choose_side_bets": [{"side_bets": ["buster"] * 2}, {"side_bets": list(LIBRARY)[:3]}],
    "claim_box": [{"box": 7}],
    "release_box": [{"box": 4}],
    "tip": [{"amount": "999"}],
}
#: The parts of a view that are words, and not keywords or what somebody typed.
WORDS = ("prompt", "summary", "caution", "text", "note", "name", "total", "game_name")


def words_in(part, key=""):
    if isinstance(part, dict):
        for name, each in part.items():
            yield from words_in(each, "name" if key == "side_bets" else name)
    elif isinstance(part, list):
        for each in part:
            yield from words_in(each, "text" if key == "not_repeated" else "")
    elif key in WORDS:
        yield str(part)


def all_that_is_told(table):
    """Tries each command from seat 4, and takes it back."""
    seat = table.seat(4)
    yield from words_in(msgspec.to_builtins(Views(read_snapshot("T1")).of(seat, "zh-hans")))
    for type_ in SEATS_COMMANDS:
        for fields in FIELDS.get(type_, [{}]):
            body = json.dumps({"id": str(uuid4()), "type": type_, **fields}).encode()
            with transaction.atomic():
                yield submit("T1", seat, body, "zh-hans").error
                transaction.set_rollback(True)


def test_each_command_at_each_moment_of_a_round_is_answered_in_chinese(db):
    table = DealtTable(options={"side_bets": list(LIBRARY), "surrender": True}, kind="credit")
    told = set(all_that_is_told(table))
    for box in (1, 4):
        table.send("buy_in", box=box, amount="100")
    told.update(all_that_is_told(table))
    for box in (1, 4):
        table.bet(box, 10, table.seat(box), perfect_pairs=5)
    for steps in ("next TS", "AH AD 9S AC", "next", "stand", "split 5D 2C", "7D", "next"):
        told.update(all_that_is_told(table))
        table.deal(steps)
    told.update(all_that_is_told(table))

    assert len(told) > 40
    # A program that leaves out a field is told the field's own name.
    assert [words for words in told if re.search("[A-Za-z]{2}", words.replace("“box”", ""))] == []


def test_a_name_that_a_casino_chose_stays_as_it_was_typed():
    with in_language("es"):
        assert name_text("Perfect Pairs") == "Pares Perfectos"
        assert [name_text(it) for it in ("Balance", "Big {pair}")] == ["Balance", "Big {pair}"]
