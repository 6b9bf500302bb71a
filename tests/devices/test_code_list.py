import pytest

from devices.code_list import CodeListError, read_code_list


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "codes.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_code_list(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "code,card\nA17,AS\nB22,TH\n",
        "A17,AS\nB22,10H",
        "\ufeffCode;Card\r\na17;as\r\nb22;10h\r\n",
        "sep=;\nBarcode;Card\nA17;A♠\nB22;10 ♥️\n",
        "code\tcard\rA17\tAce of Spades\rB22\t10 of hearts\r",
        '"Card", "Note", "Tag"\n"AS", "bent, a little", "A17"\n"TH", "", "B22"\n',
        "Blue decks, March,\n,,\n,code,card\n,A17,AS\n,,\n\n, B22 , TH \n,,\n",
        "Blue decks\n\nA17|AS\nB22|TH\n",
        "Jeu d'été;\ncode;card\nA17;AS\nB22;TH\n".encode("cp1252"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == {"A17": "AS", "B22": "TH"}


def test_a_card_may_have_many_codes(read):
    assert read("1,AS\n2,AS") == {"1": "AS", "2": "AS"}


def test_every_bad_row_is_named(read):
    with pytest.raises(CodeListError) as refusal:
        read("code,card\nA1,AS\n\na1,2S\nA2,1X\n,3S\n4.01E+12,4S\nA5\n")
    problems = [line.partition(", ")[2] for line in str(refusal.value).splitlines()]
    assert [problem.split(":")[0] for problem in problems] == [f"row {n}" for n in range(4, 9)]
    assert problems[0] == "row 4: the code A1 is already in row 2."
    assert "'1X' is not a card" in problems[1]
    assert "Format that column as text" in problems[3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "lists no cards"),
        ("code,card\n", "lists no cards"),
        ("code,card\nA1,AS".encode("utf-16"), "CSV UTF-8"),
        (b"A1,AS\n" * 200_000, "over 1 MB"),
        (b"A1,AS\n" * 100, "and 79 more rows"),
        (b'"' + b"x" * 200_000, "Cannot read"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_list_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(CodeListError, match=cause):
        read(content)
