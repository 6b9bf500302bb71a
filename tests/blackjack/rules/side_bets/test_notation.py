import pytest

from tables.blackjack.rules.ruleset import rules_for
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.bet import Line, SideBet, check_side_bet, odds_from_text
from tables.blackjack.rules.side_bets.measures import Sight
from tables.blackjack.rules.side_bets.notation import tests_in as read
from tables.core.refusal import Refusal


def invented(*whens, looks_at="box_and_up_card"):
    lines = tuple(Line(f"l{place}", f"L{place}", 1, when) for place, when in enumerate(whens))
    return SideBet("Mine", looks_at, lines)


@pytest.mark.parametrize("side_bet", LIBRARY)
def test_the_librarys_bets_keep_to_what_a_casinos_own_must(side_bet):
    options = {"side_bets": [side_bet], "definitions": {side_bet: LIBRARY[side_bet]}}
    assert rules_for("free_bet", options).side_bet(side_bet) == LIBRARY[side_bet]


@pytest.mark.parametrize(
    ("when", "fits", "does_not"),
    [
        ("cards(red aces) >= 2", "AH AD 5S", "AH AS 5D"),
        ("cards(QH, kings) = 2", "QH KS 2C", "QS KS 2C"),
        ("total = 19 to 20", "AS 9D TC", "AS TD TC"),
        ("sum > 30", "AS AD 9C", "TS TD TC"),
        ("run = 3", "AS KD QC", "AS KD 2C"),
        ("total(box) < total(dealer)", "2S 3D 9C", "2S 9D 9C"),
        ("matches = 2 and suited_matches != 0", "7S 7D 7D", "7S 7D 7C"),
        ("same_suit(royals) = 2", "KS JS 2S", "KS JD 2S"),
    ],
)
def test_a_line_fits_the_cards_that_it_describes(when, fits, does_not):
    def verdict(cards):
        *box, up_card = cards.split()
        return invented(when).best_line(Sight(tuple(box), (up_card,)))

    assert (verdict(fits).id, verdict(does_not)) == ("l0", None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  Same Suit>=2  AND\tcolors==1", "same_suit >= 2 and colours = 1"),
        ("cards( 10h ) ≥ 1", "cards(TH) >= 1"),
        ("total = 19–20", "total >= 19 and total <= 20"),
        ("dealer blackjack", "dealer_blackjack = 1"),
    ],
)
def test_spelling_makes_no_difference(typed, meant):
    assert read(typed) == read(meant)


@pytest.mark.parametrize(
    ("when", "looks_at", "why"),
    [
        ("print(1)", "box", "is not a test"),
        ("suits", "box", "is not a test"),
        ("suits => 1", "box", "is not a test"),
        ("total > 19 to 20", "box", "is not a test"),
        ("total = 19 or total = 20", "box", "no “or”"),
        ("flush = 1", "box", "Choose from cards, total"),
        ("cards(jokers) = 1", "box", "“jokers” picks no cards"),
        ("cards(box dealer) = 1", "box_and_dealer", "one place"),
        ("markers(7) = 1", "markers", "nothing in brackets"),
        (" and ".join(["suits = 1"] * 7), "box", "6 tests at most"),
        ("cards(dealer aces) = 1", "box", "“dealer” is not among"),
        ("matches = 1", "box_and_side_cards", "“matches” is not among"),
        ("cards = 2", "markers", "sees no cards"),
        ("cards(hearts) = 3", "dealer_hand", "only suits and colours"),
    ],
)
def test_a_line_that_cannot_be_judged_is_named_with_the_reason(when, looks_at, why):
    with pytest.raises(Refusal, match="Mine, line “L0”") as refused:
        check_side_bet(invented(when, looks_at=looks_at))
    assert why in str(refused.value)


def test_a_bet_is_limited_in_what_it_counts():
    with pytest.raises(Refusal, match="The most is 8"):
        check_side_bet(invented(*(f"cards({rank}) = 2" for rank in "23456789T")))


def test_odds_are_read_as_felts_print_them():
    assert list(map(odds_from_text, ["9", "9:1", "5 TO 2", "5/2"])) == [9, 9, "5:2", "5:2"]
    for wrong in ("0", "2.5", "5:0", "100001", "9 for 1"):
        with pytest.raises(ValueError):  # noqa: PT011
            odds_from_text(wrong)
