import pytest

from tables.core.cards import DECK, count, parse_card
from tables.core.refusal import Refusal


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [
        ("2S 9H", 11, False),
        ("TS JH", 20, False),
        ("QS KH 2C", 22, False),
        ("AS 6H", 17, True),
        ("AS 6H 5C", 12, False),
        ("AS AH", 12, True),
        ("AS AH AC 8D", 21, True),
        ("AS AH KC", 12, False),
    ],
)
def test_an_ace_counts_11_unless_that_busts_the_hand(cards, total, soft):
    assert count(cards.split()) == (total, soft)


def test_a_deck_has_52_different_cards():
    assert len(DECK) == len(set(DECK)) == 52


@pytest.mark.parametrize("typed", ["TH", "th", "10H", " 10h "])
def test_a_card_is_read_however_it_is_typed(typed):
    assert parse_card(typed) == "TH"


@pytest.mark.parametrize("typed", ["", "1S", "HT", "AX", "ASS", "??"])
def test_what_is_no_card_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="as in AS or TH"):
        parse_card(typed)
