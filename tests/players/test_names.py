import unicodedata

import pytest

from tables.names import are_near, card_key, is_a_card, latin_words, name_key, near_among


@pytest.mark.parametrize(
    "spellings",
    [
        (
            "ÉMILE",
            "émile",
            "Emile",
            unicodedata.normalize("NFD", "Émile"),
            "Ｅｍｉｌｅ",
            "Em\u200bile",
        ),
        ("O'Brien", "O’Brien", "oʼbrien", "O´Brien", "O BRIEN", "OBrien"),
        ("Jean-Luc  Picard", "jean luc\u00a0picard"),
        ("Strauß", "STRAUSS"),
        ("Łukasz Sørensen", "lukasz sorensen"),
        ("IŞIK", "ışık", "İşik"),
        ("ΟΔΥΣΣΕΑΣ", "Οδυσσέας"),
        ("ПЁТР", "петр"),
        ("مُحَمَّد", "محمد"),
        ("王 伟", "王伟"),
        ("Nguyễn Đức", "nguyen duc"),
    ],
)
def test_spellings_of_one_name_have_one_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    "two", [("王伟", "汪伟"), ("राम", "रमा"), ("かき", "がき"), ("Ann", "Anna"), ("?", "!")]
)
def test_different_names_keep_different_keys(two):
    assert name_key(two[0]) != name_key(two[1])


@pytest.mark.parametrize(
    "typed",
    ["1234 5678", "1234-5678", ";12345678?", ";12345678=2512?", "%B12345678^ADA^?", "١٢٣٤٥٦٧٨"],
)
def test_a_card_is_one_number_however_it_is_typed_or_swiped(typed):
    assert (card_key(typed), is_a_card(typed)) == ("12345678", True)


def test_a_name_with_a_number_in_it_is_still_a_name():
    assert [is_a_card(text) for text in ("Player 7", "A77", "a-100")] == [False, True, True]


@pytest.mark.parametrize(
    ("other", "is_near"),
    [
        ("Jon Smyth", True),
        ("Smith, John", True),
        ("John A. Smith", True),
        ("J Smith", True),
        ("Джон Смит", False),
        ("Jane Smith", False),
        ("John Brown", False),
        ("Smith", False),
        ("J S", False),
    ],
)
def test_what_is_near_john_smith(other, is_near):
    assert bool(near_among(latin_words("John Smith"), {1: latin_words(other)})) == is_near


def test_a_name_is_near_itself_in_another_script():
    assert are_near(latin_words("Иван Петров"), latin_words("Ivan Petrov"))
