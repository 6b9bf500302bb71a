"""Codes outlive their wording, so that whatever was stored can always be said."""

import re
from string import Formatter

import pytest

from tables.core.message import SENTENCES, joined
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Rule
from tests.running_casino import ROOT

#: Each code, and the values that are stored with it. A released line is never changed or removed.
LISTED = ROOT / "tests" / "releases" / "codes.txt"
CODES = {code: set(values) for code, *values in map(str.split, LISTED.read_text().splitlines())}


def named_in(english):
    return {name for _text, name, *_format in Formatter().parse(english) if name}


def test_no_code_is_removed_or_needs_a_value_that_its_stored_messages_lack():
    assert CODES.keys() - SENTENCES.keys() == set()
    assert [code for code, values in CODES.items() if named_in(SENTENCES[code]) - values] == []


def test_every_code_is_listed():
    new = [" ".join([it, *sorted(named_in(SENTENCES[it]))]) for it in SENTENCES if it not in CODES]
    assert not new, "\n".join([f"Add to {LISTED}:", *new])


def test_no_sentence_has_two_codes():
    assert len(set(SENTENCES.values())) == len(SENTENCES)


def test_the_machine_marks_no_english_but_that_of_its_events():
    files = (ROOT / "tables" / "machine").rglob("*.py")
    marking = {path.parent.name for path in files if "gettext" in path.read_text()}
    assert marking == {"events"}


def test_only_a_sentence_makes_a_message():
    files = [path for folder in ("tables", "casino") for path in (ROOT / folder).rglob("*.py")]
    makers = [path.name for path in files if re.search(r"\bMessage\(", path.read_text())]
    assert makers == ["message.py"]


def test_a_message_keeps_amounts_as_hundredths_and_typed_text_as_it_is():
    message = Rule.NO_SUCH_SIDE_BET(game=Money(150), side_bet="{box}")
    assert (message.amounts, message.values) == ({"game": 150}, {"side_bet": "{box}"})
    assert str(message) == "1.50 has no side bet “{box}”."


def test_a_refusal_in_plain_english_is_stored_without_it():
    assert Refusal("Not on {day}.", day="Sunday").message.code == "uncoded.refusal"


@pytest.mark.parametrize(("values", "text"), [("", ""), ("a", "a"), ("abc", "a, b, c")])
def test_values_are_joined_into_a_list(values, text):
    assert str(joined(Phrase.COMMA, values)) == text
