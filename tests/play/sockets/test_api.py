"""The HTTP routes and the table's socket, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from websockets.exceptions import InvalidStatus

from tests.running_casino import eventually

pytestmark = pytest.mark.database


def command(type_, **fields):
    return {"id": str(uuid4()), "type": type_, **fields}


def receive(socket):
    return json.loads(socket.recv(timeout=30))


@pytest.mark.parametrize(
    ("path", "token", "body", "status"),
    [
        ("/api/tables/T1", None, None, 401),
        ("/api/tables/T1", "guess", None, 401),
        ("/api/tables/T2", "dealer", None, 403),
        ("/api/tables/T99", "pit", None, 404),
        ("/api/tables/T1/commands", "dealer", None, 405),
        ("/api/tables/T1/commands", "auditor", command("shuffle"), 403),
        ("/api/tables/T1/commands", "dealer", b"{", 400),
        ("/api/tables/T1/commands", "dealer", command("hit"), 409),
        ("/api/tables/T1/commands", "dealer", command("call", padding="x" * 5000), 413),
    ],
)
def test_a_refusal_has_a_status_and_a_reason(demo, path, token, body, status):
    secrets = demo.directory | demo.tables["T1"]
    answer = demo.request(path, secrets.get(token, token), body)
    assert (answer[0], list(answer[1])) == (status, ["error"])


def test_a_socket_sends_the_view_at_once_then_changes_and_answers(demo):
    with demo.socket("T2", demo.tables["T2"]["dealer"]) as socket:
        first = receive(socket)["view"]
        shuffle, hit = command("shuffle"), command("hit")
        socket.send(json.dumps(shuffle))
        changed = receive(socket)["view"]
        assert (first["awaiting"], changed["awaiting"]) == ("shuffle", "burn")
        assert changed["seq"] > first["seq"]
        assert receive(socket) == {"id": shuffle["id"]}
        socket.send(json.dumps(hit))
        assert receive(socket) == {"id": hit["id"], "error": "No round is in play."}
        socket.send(b"\xff")
        assert receive(socket)["id"] is None
        socket.send("ping")
        assert "pong" in receive(socket)


def test_a_socket_is_refused_another_tables_token(demo):
    with pytest.raises(InvalidStatus, match="403"):
        demo.socket("T2", demo.tables["T1"]["dealer"])


def test_of_many_who_act_on_one_view_only_one_is_taken(demo):
    demo.deal("T3", "shuffle 2C")
    demo.send("T3", "bet", box=1, bet="10")
    seq = demo.view("T3")["seq"]
    cards = [command("card", card="AS", seq=seq) for _sender in range(8)]
    token = demo.tables["T3"]["dealer"]
    with ThreadPoolExecutor(8) as senders:
        answers = senders.map(
            lambda card: demo.request("/api/tables/T3/commands", token, card), cards
        )
        assert sorted(status for status, _view in answers) == [200] + [409] * 7
    assert demo.view("T3")["prompt"] == "Card to the dealer"


def test_seven_players_bet_at_once_and_a_retry_charges_nothing(casino):
    casino.start_demo("--robots", 0, "--tables", 1)
    casino.configure(kind="credit", decision_seconds=1)
    casino.deal("T1", "shuffle 2C")
    seats = dict(enumerate(casino.tables["T1"]["seats"], start=1))
    for box in seats:
        casino.send("T1", "buy_in", box=box, amount="100")
    bets = [(seats[box], command("bet", box=box, bet="30", round=1)) for box in seats]
    with ThreadPoolExecutor(14) as players:
        answers = players.map(lambda bet: casino.request("/api/tables/T1/commands", *bet), bets * 2)
        assert {(status, view["seat"]["balance"]) for status, view in answers} == {(200, "70.00")}

    # Nobody decides, so the timer stands each hand, though the server restarts with no screen.
    casino.deal("T1", "AS AH AD AC AS TS TH 7D KS KH KD KC QS 9S 9H")
    casino.kill()
    casino.serve()
    eventually(lambda: casino.view("T1")["prompt"] == "Card to the dealer")


def test_a_killed_server_goes_on_from_the_same_card(casino):
    casino.start_demo("--robots", 0, "--tables", 2)
    casino.deal("T2", "shuffle 2C")
    casino.send("T2", "bet", box=1, bet="10")
    before = casino.deal("T2", "TS 7D 2H QC hit")
    casino.kill()
    casino.serve()
    assert "demo database" in casino.server.log.read_text()
    assert casino.view("T2") == before
    after = casino.deal("T2", "8C stand next")
    assert (after["felt"]["dealer"]["cards"], after["awaiting"]) == (["7D", "QC"], "pay")
