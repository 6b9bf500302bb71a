import json
from uuid import uuid4

import pytest

from tables.core.actor import Actor, Role
from tables.models import Alert, Event
from tables.play.store.submit import submit


def send(table, command, by=None):
    body = command if isinstance(command, bytes) else json.dumps(command).encode()
    return submit(table.code, by or table.dealer, body)


def test_a_command_sent_again_changes_nothing(free_bet):
    free_bet.bet(1)
    card = {"id": str(uuid4()), "type": "card", "card": "AS"}
    assert send(free_bet, card).status == 200
    events = Event.objects.count()
    assert send(free_bet, dict(reversed(card.items()))).status == 200
    assert (Event.objects.count(), free_bet.view()["prompt"]) == (events, "Card to the dealer")


def test_a_refused_command_is_refused_again_even_once_it_would_be_legal(free_bet):
    close_betting = {"id": str(uuid4()), "type": "next"}
    first = send(free_bet, close_betting)
    free_bet.bet(1)
    assert send(free_bet, close_betting)[:3] == first[:3]
    assert (first.status, free_bet.awaiting) == (409, "bets")


def test_settling_gives_a_commands_verdict_or_refuses_it_for_good(free_bet):
    taken, refused, lost = (
        {"id": str(uuid4()), "type": "bet", "box": box, "bet": bet}
        for box, bet in ((1, "10"), (2, "9999"), (3, "10"))
    )
    for sent in (taken, refused):
        verdict = send(free_bet, sent)
        assert send(free_bet, {"id": sent["id"], "type": "settle"})[:3] == verdict[:3]
    for sent in ({"id": lost["id"], "type": "settle"}, lost, lost | {"type": "settle"}):
        assert send(free_bet, sent)[1:3] == (
            409,
            "That never reached the table, so nothing was done.",
        )
    assert [bet["box"] for bet in free_bet.view()["console"]["bets"]] == [1]


def test_one_id_cannot_serve_two_commands(free_bet):
    bet = {"id": str(uuid4()), "type": "bet", "box": 1, "bet": "10.00"}
    send(free_bet, bet)
    assert "another command" in send(free_bet, bet | {"bet": "20.00"}).error


def test_a_command_for_a_moment_that_has_passed_is_refused(free_bet):
    seq = free_bet.view()["seq"]
    free_bet.send("bet", box=1, bet="10", seq=seq, round=1)
    assert "moved on" in free_bet.refusal("next", seq=seq)
    free_bet.deal("TS 7D TH stand TD next")
    assert "round 1" in free_bet.refusal("bet", box=1, bet="10", round=1)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b"\xff\xfe", 400),
        (b'{"type": "hit"}', 400),
        (b'{"id": "7", "type": "hit"}', 400),
        (b'{"id": "%s"}', 400),
        (b'{"id": "%s", "type": "fold"}', 400),
        (b'{"id": "%s", "type": ["hit"]}', 400),
        (b'{"id": "%s", "type": "bet", "box": "1", "bet": "10"}', 400),
        (b'{"id": "%s", "type": "bet", "box": 8, "bet": "10"}', 400),
        (b'{"id": "%s", "type": "bet", "box": 1, "bet": true}', 400),
        (b'{"id": "%s", "type": "bet", "box": 1, "bet": 1e999}', 400),
        (b'{"id": "%s", "type": "card", "card": "\\ud800"}', 400),
        (b'{"id": "%s", "type": "card", "card": "\\u0000"}', 409),
        (b'{"id": "%s", "type": "call", "x": ' + b"[" * 2000 + b"]" * 2000 + b"}", 400),
        (b'{"id": "%s", "type": "call", "x": "' + b"x" * 5000 + b'"}', 413),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_malformed_command_gets_a_reason_and_changes_nothing(free_bet, body, status):
    before = free_bet.view()
    verdict = send(free_bet, body.replace(b"%s", str(uuid4()).encode()))
    assert (verdict.status, bool(verdict.error)) == (status, True)
    assert free_bet.view() == before


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"bet": "4.50"}, "Bets at this table are 5.00 to 500.00."),
        ({"bet": "500.50"}, "Bets at this table are 5.00 to 500.00."),
        ({"bet": "10.25"}, "Chips cannot make 10.25. The smallest is 0.50."),
        ({"bet": "-10"}, "is not an amount"),
        ({"bet": "NaN"}, "is not an amount"),
        ({"bet": "10.001"}, "is not an amount"),
        ({"bet": "10", "side_bets": {"any_pair": "26"}}, "Any Pair takes 1.00 to 25.00."),
        ({"bet": "10", "side_bets": {"crimson_aces": "1"}}, "has no side bet"),
        ({"bet": "0", "side_bets": {"any_pair": "1"}}, "needs a main bet"),
    ],
)
def test_a_bet_against_the_limits_is_refused(free_bet, fields, reason):
    assert reason in free_bet.refusal("bet", box=1, **fields)
    assert free_bet.view()["console"]["bets"] == []


def test_each_role_sends_only_its_own_commands(free_bet):
    elsewhere = Actor(Role.DEALER, "T9 dealer", token_id=9, tables=frozenset({"T9"}))
    for actor in (free_bet.auditor, free_bet.pit, free_bet.seat(1), free_bet.agent, elsewhere):
        assert free_bet.attempt("bet", actor, box=1, bet="10").status == 403
    assert free_bet.attempt("resume", reason="none").status == 403


def test_the_pit_sees_each_refusal_and_is_alerted_to_a_run_of_them(free_bet):
    free_bet.bet(3)
    free_bet.deal("7S 9D 5H")
    for _press in range(3):
        assert not Alert.objects.exists()
        free_bet.refusal("double")
    shown = free_bet.view(free_bet.pit)["refusals"][0]
    assert (shown["action"], shown["reason"]) == (
        "double",
        "Box 3 has 12. Free doubles are on 9, 10 or 11.",
    )
    assert Alert.objects.get().kind == Alert.Kind.BREACHES


def test_no_real_table_takes_a_practice_card(free_bet):
    free_bet.bet(1)
    assert "not a practice table" in free_bet.refusal("practice_card")
    assert "not a practice table" in free_bet.refusal("practice_bets")


@pytest.mark.parametrize(
    ("type_", "fields", "named"),
    [
        ("tip", {"box": 1, "amount": "9" * 40}, "amount"),
        ("bet", {"bet": "5"}, "box"),
        ("x", {}, "type"),
    ],
)
def test_a_malformed_command_is_refused_in_plain_words(free_bet, type_, fields, named):
    expected = f"“{named}” is missing, too long, or not what it should be."
    assert free_bet.refusal(type_, **fields) == expected
