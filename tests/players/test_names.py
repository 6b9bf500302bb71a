import unicodedata

import pytest

from tables.names import card_key, is_a_card, name_key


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
    [
        *("1234 5678", "1234-5678", "١٢٣٤٥٦٧٨"),
        *(";12345678?", ";12345678=2512?", "%B12345678^ADA^?", "+12345678?"),
        *("%E?;12345678?", "%A NAME?;12345678?", "%12345678?;E?", "%ADA 2?;12345678?;99?"),
        # Turkish, German, Russian and Hebrew keyboards, and one whose start sign is a dead key.
        *("ş12345678,", "ö12345678´2512_", "%Ф ТФЬУ,ж12345678,", "ף12345678?", "12345678_"),
    ],
)
def test_a_card_is_one_number_however_it_is_typed_or_swiped(typed):
    assert (card_key(typed), is_a_card(typed)) == ("12345678", True)


def test_a_name_with_a_number_in_it_is_still_a_name():
    assert [is_a_card(text) for text in ("Player 7", "A77", "a-100")] == [False, True, True]


@pytest.mark.parametrize("typed", ["%E?;E?", "%A NAME?", ";1234", "m&é\"'(§", "ů+ěščř_", "วๅ/-ภถฦ"])
def test_a_swipe_with_no_number_to_read_is_still_no_name(typed):
    assert is_a_card(typed)


def test_a_read_error_is_nobodys_card():
    assert card_key("%E?;E?") == ""


@pytest.mark.parametrize("name", ["Smith,", "Sammy Davis Jr.", "Ada (1970)", "Who?", "ANDRÉ"])
def test_a_name_may_end_in_a_sign(name):
    assert not is_a_card(name)
