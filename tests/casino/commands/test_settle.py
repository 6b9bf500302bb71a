import json
import subprocess
import sys

import pytest

ROUND = {
    "id": "r1",
    "game": "free_bet",
    "boxes": [{"box": 1, "bet": "10.00"}],
    "cards": "TS 9D 9H 9C",
    "decisions": "stand",
}
HAND = {"cards": "TS 9H", "outcome": "win", "markers": 0, "net": "10.00"}
SETTLED = {
    "id": "r1",
    "result": {"dealer": "9D 9C", "boxes": [{"box": 1, "hands": [HAND], "net": "10.00"}]},
}
CUTCARD = "from casino.cli import main; main()"


def line(**changes):
    return json.dumps(ROUND | changes).encode()


def cutcard_settle(path="-", given=b"", program=CUTCARD):
    command = [sys.executable, "-c", program, "settle", str(path)]
    done = subprocess.run(command, input=given, capture_output=True, timeout=60)
    return done.returncode, list(map(json.loads, done.stdout.splitlines())), done.stderr.decode()


def test_a_file_settles_without_django(tmp_path):
    (path := tmp_path / "rounds.jsonl").write_bytes(line() + b"\n")
    program = f"import sys; sys.modules['django'] = None; {CUTCARD}"
    assert cutcard_settle(path, program=program) == (0, [SETTLED], "Rounds: 1. Refused: 0.\n")


def test_a_void_round_is_passed_over_with_its_reason():
    status, verdicts, _ = cutcard_settle(given=line(void="Card jam", cards="TS ??"))
    assert (status, verdicts) == (0, [{"id": "r1", "void": "Card jam"}])


def test_a_missing_file_is_a_wrong_call(tmp_path):
    status, verdicts, message = cutcard_settle(tmp_path / "nowhere.jsonl")
    assert (status, verdicts) == (2, [])
    assert "cannot read" in message


def test_a_file_as_other_programs_save_it_gives_the_same_results():
    mark = b"\xef\xbb\xbf"
    as_text, as_float = (line(boxes=[{"box": box, "bet": 10}]) for box in ("1", 1.0))
    given = mark + line() + b"\r\n\r\n  \n" + mark + as_text + b"\r" + as_float
    assert cutcard_settle(given=given)[:2] == (0, [SETTLED] * 3)


BAD_LINES = {
    "illegal": (line(decisions="split"), "r1", "cannot split"),
    "void with a result": (line(void="Jam", result=SETTLED["result"]), "r1", "has no result"),
    "no boxes": (line(boxes=None), "r1", "$.boxes"),
    "decimal comma": (line(boxes=[{"box": 1, "bet": "10,00"}]), "r1", "$.boxes[0].bet"),
    "not a number": (line(boxes=[{"box": 1, "bet": "NaN"}]), "r1", "Box 1 stakes NaN"),
    "vast amount": (line().replace(b'"10.00"', b"1e999999"), "r1", "between 0 and"),
    "vaster amount": (line(boxes=[{"box": 1, "bet": "1e" + "9" * 30}]), "r1", "$.boxes[0].bet"),
    "endless digits": (line(boxes=[{"box": 1, "bet": "9" * 900_000}]), "r1", "between 0 and"),
    "endless cards": (line(cards="2S " * 100_000), "r1", "$.cards"),
    "endless option": (line(rules={"x" * 900_000: 1}), "r1", "house option"),
    "not an object": (b"[1, 2]", None, "not laid out as a round"),
    "cut short": (line()[:40], None, "one JSON object on one line"),
    "latin-1": (line().replace(b"r1", b"Zo\xeb"), None, "not UTF-8"),
    "utf-16": (line().decode().encode("utf-16"), None, "not UTF-8"),
    "deep": (b'{"note": ' + b"[" * 400_000 + b"]" * 400_000 + b"}", None, "nested too deeply"),
    "huge": (line(note="x" * 3_000_000), None, "over the limit of 1,000,000"),
    "huge and blank at first": (b" " * 2_000_000 + line(), None, "over the limit"),
}


@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_line_is_named_by_number_and_the_rest_still_run(kind):
    bad, id_, reason = BAD_LINES[kind]
    status, (before, verdict, after), summary = cutcard_settle(
        given=b"\n".join([line(), b"", bad, line()])
    )
    assert (status, before, after, summary) == (1, SETTLED, SETTLED, "Rounds: 3. Refused: 1.\n")
    assert verdict["id"] == id_
    assert verdict["error"].startswith("Line 3: ")
    assert reason in verdict["error"]
    assert len(verdict["error"]) < 300


@pytest.mark.parametrize("name", ["named.jsonl", "random.jsonl", "games.jsonl", "behind.jsonl"])
def test_recorded_rounds_give_their_recorded_results(shared, name):
    rounds = list(map(json.loads, (shared / "rounds" / name).read_text().splitlines()))
    recorded = [{"id": round_["id"], "result": round_.pop("result")} for round_ in rounds]
    without_results = "\n".join(map(json.dumps, rounds)).encode()
    assert cutcard_settle(given=without_results)[:2] == (0, recorded)
    assert cutcard_settle(shared / "rounds" / name)[:2] == (0, recorded)


REAL_REASONS = {
    "free-double-with-an-ace": "A free double has no ace",
    "double-on-12": "has 12. Free doubles are on 9, 10 or 11",
    "double-on-three-cards": "A double is on two cards only",
    "split-on-three-cards": "A split is of two cards only",
    "split-unequal-values": "the cards differ in value",
    "fourth-hand": "already split to 3 hands",
    "resplit-aces": "Aces split only once",
    "surrender-in-free-bet": "no surrender in this game",
    "free-bet-insurance-against-a-ten": "only against an ace",
    "insurance-over-half": "half the bet at most",
    "side-bet-of-the-other-game": "no side bet “crimson_aces”",
    "side-bet-without-a-main-bet": "A side bet needs a main bet",
    "seventh-copy-of-a-card": "more copies of 2S",
    "cards-run-out": "The cards run out",
    "card-left-over": "a card left over",
    "hit-on-21": "21, which stands by itself",
    "second-split": "already split to 2 hands",
    "surrender-after-a-hit": "a first decision only",
    "surrender-after-a-split": "has split, and may not surrender",
    "surrender-against-blackjack": "The dealer has blackjack",
    "classic-insurance-under-half": "exactly half the bet",
    "three-side-bets": "2 different side bets, not 3",
    "side-deck-repeats-a-card": "cannot repeat 2C",
}


def test_recorded_illegal_rounds_are_each_refused_for_the_real_reason(shared):
    status, verdicts, _ = cutcard_settle(shared / "rounds" / "refused.jsonl")
    errors = {verdict["id"]: verdict["error"] for verdict in verdicts}
    assert status == 1
    for id_, reason in REAL_REASONS.items():
        assert reason in errors[id_]
