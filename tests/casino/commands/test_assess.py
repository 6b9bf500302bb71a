import json
import subprocess
import sys

import pytest

from casino.commands import assess
from tests.blackjack.assessing.simulated import (
    COUNTERS,
    CROWDED,
    GAMES,
    Player,
    by_feel,
    round_file,
    shoes_for,
)

PLAYERS = {"Ada": Player(COUNTERS["Hi-Lo, 1 to 12"]), "Bo": Player(), "Cy": Player()}
LINES = list(round_file(shoes_for(GAMES["free_bet"], PLAYERS, 300, seed=1)))


@pytest.fixture
def run(tmp_path, capfd):
    def run(lines, *options):
        path = tmp_path / "rounds.jsonl"
        path.write_text("\n".join(it if isinstance(it, str) else json.dumps(it) for it in lines))
        return assess.main([str(path), *options]), *capfd.readouterr()

    return run


def test_it_reads_standard_input_and_loads_no_django():
    program = "from casino.cli import main; import sys\ntry: main()\nfinally: print('django' in sys.modules, file=sys.stderr)"  # noqa: E501
    done = subprocess.run(
        [sys.executable, "-c", program, "assess", "-", "--format", "json"],
        input="\n".join(map(json.dumps, LINES)),
        capture_output=True,
        text=True,
    )
    rows = json.loads(done.stdout)
    assert [(row["player"], row["hands"], row["flags"]) for row in rows] == [
        ("Ada", 300, ["counting"]), ("Bo", 300, []), ("Cy", 300, [])
    ]  # fmt: skip
    assert rows[1]["house_edge"] == pytest.approx(0.0084 + rows[1]["mistake_cost"], abs=0.0001)
    assert (done.returncode, done.stderr.split()[-1]) == (0, "False")


def test_tables_may_be_interleaved_and_exports_may_overlap(run):
    other = [line | {"table": "T2", "boxes": [{"box": 1, "bet": "5"}]} for line in LINES]
    mixed = [line for pair in zip(LINES, other, strict=True) for line in pair]
    assert run(mixed + LINES[:50], "--format", "json")[:2] == run(LINES, "--format", "json")[:2]


def test_a_bad_line_is_named_and_the_rest_are_judged(run):
    no_shoe = {key: value for key, value in LINES[0].items() if key != "shoe"}
    cut_short = LINES[1] | {"cards": "AS"}
    void = LINES[2] | {"void": "Card jam", "cards": "AS ?? 5D", "decisions": ""}
    status, out, errors = run([no_shoe, cut_short, "{", void, *LINES[3:]])
    assert status == 1
    assert "Line 1: This is not laid out as a round: Object missing required field `shoe`" in errors
    assert "Line 2: The cards run out" in errors
    assert "Refused: 3." in errors
    assert "FOUND" in next(line for line in out.splitlines() if line.startswith("Ada     297"))


def test_a_file_with_no_players_says_so(run):
    status, out, errors = run([LINES[0] | {"boxes": [{"box": 1, "bet": "5"}]}], "--format", "json")
    assert (status, json.loads(out)) == (0, [])
    assert "names its `player`" in errors


def test_bets_behind_are_read_with_their_players(run):
    def never(_decision, _chance):
        return False

    table = {
        "Ada": Player(plays=by_feel),
        "Bo": Player(None, behind={"Ada": COUNTERS["Hi-Lo, 1 to 12"]}, follows=never),
    }
    shoes = shoes_for(CROWDED["classic"], table, 400, seed=1)
    lines = list(round_file(shoes))
    status, out, _errors = run(lines, "--format", "json")
    bo, ada = json.loads(out)
    assert (status, bo["player"], bo["flags"], bo["hands_behind"]) == (0, "Bo", ["counting"], 400)
    assert bo["house_edge"] == round(assess.verdicts_on(shoes)["Bo"].house_edge, 6)
    assert bo["mistake_cost"] == 0 < bo["played_by_others"]
    assert ada.keys() == bo.keys() - {"hands_behind", "played_by_others"}
    assert "only behind" in run(lines)[1]
