import pytest

from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.blackjack.rules.side_bets.writing import file_of, id_for, read_side_bet
from tables.core.refusal import Refusal

FILE = file_of(LIBRARY["royal_match"])


@pytest.mark.parametrize("bet", LIBRARY.values(), ids=LIBRARY)
def test_a_file_keeps_all_of_a_bet_but_its_ids(bet):
    read = read_side_bet(file_of(bet).encode())
    assert (read.tests, file_of(read)) == (bet.tests, file_of(bet))


def test_a_file_saved_on_windows_reads_the_same():
    windows = FILE.replace("\n", "\r\n").encode("utf-8-sig")
    assert read_side_bet(windows) == read_side_bet(FILE.encode())


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (FILE.encode("utf-16"), "Save it as UTF-8"),
        (FILE.replace("pays = 25", "pays = 0").encode(), "“K-Q of one suit” must pay"),
        (FILE.replace("pays", "odds").encode(), "unknown field `odds`"),
        (FILE.replace('"box"', '"hole_card"').encode(), "looks_at"),
        (FILE.replace("suits = 1", "suit = 1").encode(), "line “K-Q of one suit”"),
        (b"name = " + b"[" * 15_000, "not TOML"),
        (FILE.encode() * 100, "16,000 bytes at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(content, why):
    with pytest.raises(Refusal) as refused:
        read_side_bet(content)
    assert why in str(refused.value)


def test_an_id_is_plain_short_and_free():
    assert id_for("Três Reis!", ()) == "tres_reis"
    assert id_for("幸運", ["own"]) == "own_2"
    assert id_for("x" * 40, ["x" * 20]) == "x" * 18 + "_2"
