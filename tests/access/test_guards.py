"""Withdrawn access, limits, races and secrets, on a real server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed

from casino.server.run import LARGEST_MESSAGE
from tables.access.tokens import digest_of
from tables.machine.commands import LARGEST_COMMAND
from tables.play.sockets.consumers import ACCESS_WITHDRAWN
from tests.access.caller import CSRF, Caller
from tests.access.cast import ELSEWHERE, HERE
from tests.running_casino import PATIENCE_SECONDS, eventually, free_port

TABLE = f"/ws/tables/{HERE}"
COMMANDS = f"/api/tables/{HERE}/commands"


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.recv(PATIENCE_SECONDS)
    return closed.value.rcvd and closed.value.rcvd.code


def answer_to(socket, message):
    socket.send(message)
    while "view" in (answer := json.loads(socket.recv(PATIENCE_SECONDS))):
        pass
    return answer


def edit(callers, name, role, **changes):
    details = {"username": name, "name": name, "role": role, "is_active": "on"}
    details |= {"new_password": "felt and chalk"} | changes
    assert callers["admin"].submit(f"/office/staff/{callers[name].id}", **details).status == 302


def at_once(work, times):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(work, range(times)))


def test_revoking_a_token_closes_its_sockets_and_no_other(callers):
    revoked = {"next_seat": TABLE, "pit_token_elsewhere": "/ws/pit/", "agent": "/ws/agent"}
    with callers["seat"].page_socket(TABLE) as neighbour:
        for name, address in revoked.items():
            with callers[name].program_socket(address) as socket:
                callers["admin"].post(f"/office/tokens/{callers[name].id}/revoke")
                # A silent agent is dropped too, but later and with another code.
                assert close_code(socket) == ACCESS_WITHDRAWN, name
        assert "pong" in answer_to(neighbour, "ping")


@pytest.mark.parametrize(
    ("name", "withdraw"),
    [
        ("pit", lambda c: edit(c, "pit", "pit", is_active="", new_password="", badge="")),
        (
            "dealer",
            lambda c: edit(c, "dealer", "dealer", tables=ELSEWHERE, new_password="", badge="77"),
        ),
        ("auditor", lambda c: edit(c, "auditor", "pit", new_password="")),
        ("pit_elsewhere", lambda c: edit(c, "pit_elsewhere", "pit", tables=ELSEWHERE)),
        ("auditor_elsewhere", lambda c: c["auditor_elsewhere"].post("/sign-out")),
    ],
    ids=["deactivated", "moved", "another role", "new password", "signed out"],
)
def test_a_persons_socket_closes_with_their_access(callers, name, withdraw):
    table = ELSEWHERE if "elsewhere" in name else HERE
    with callers[name].page_socket(f"/ws/tables/{table}") as socket:
        assert "pong" in answer_to(socket, "ping")
        withdraw(callers)
        assert close_code(socket) == ACCESS_WITHDRAWN


def test_another_site_cannot_send_a_form_or_a_command_with_a_browsers_cookies(callers):
    admin, console = callers["admin"], callers["console"]
    revoke = f"/office/tokens/{console.id}/revoke"
    foreign = {"Origin": "http://elsewhere.invalid", "X-CSRFToken": CSRF}
    assert admin.send("POST", revoke, "", admin.cookie).status == 403
    assert admin.send("POST", revoke, "", admin.cookie | foreign).status == 403
    assert console.send("POST", COMMANDS, "{}", console.cookie).status == 401
    assert console.get(f"/api/tables/{HERE}").status == 200


def test_a_command_at_the_size_limit_is_taken_and_one_byte_more_is_not(callers):
    console = callers["console"]
    command = json.dumps({"id": str(uuid4()), "type": "bet", "box": 2, "bet": "10"})
    fits, too_long = command.ljust(LARGEST_COMMAND), command.ljust(LARGEST_COMMAND + 1)
    assert console.send("POST", COMMANDS, too_long, console.bearer).status == 413
    with console.program_socket(TABLE) as socket:
        assert "4096 bytes at most" in answer_to(socket, too_long)["error"]
        assert "error" not in answer_to(socket, fits)


def test_a_socket_that_sends_an_oversized_message_is_closed(callers):
    with callers["console"].program_socket(TABLE) as socket:
        assert "error" in answer_to(socket, " " * LARGEST_MESSAGE)
        with pytest.raises(ConnectionClosed):
            answer_to(socket, " " * (LARGEST_MESSAGE + 1))


def test_a_seat_that_sends_too_fast_must_wait_and_the_dealer_need_not(callers):
    with (
        callers["seat"].page_socket(TABLE) as seat,
        callers["console"].page_socket(TABLE) as dealer,
    ):
        slowed_at = next(n for n in range(10_000) if answer_to(seat, "{}").get("retry"))
        assert slowed_at >= 125
        assert "retry" not in answer_to(dealer, "{}")
        eventually(lambda: "retry" not in answer_to(seat, "{}"))


def test_guesses_made_at_once_through_two_servers_share_one_limit(real_casino):
    ports = (real_casino.port, free_port())
    real_casino.start("serve", "--port", ports[1], says="is serving")
    pages = at_once(
        lambda n: Caller(ports[n % 2]).post("/sign-in", username="kim", password="guess").text, 12
    )
    assert sum("do not match" in page for page in pages) == 5
    assert sum("Too many wrong tries" in page for page in pages) == 7


def test_of_screens_that_send_one_code_at_once_one_is_paired(callers):
    callers["admin"].submit(f"/office/screens/{HERE}", place="sign")
    page = callers["admin"].get(f"/office/screens/{HERE}").text
    code = re.search(r'class="code">([0-9 ]+)<', page)[1]
    statuses = at_once(lambda _: callers["nobody"].post("/pair", code=code).status, 4)
    assert sorted(statuses) == [302, 422, 422, 422]


def test_a_token_is_stored_only_as_its_digest_and_reaches_no_log(real_casino, callers):
    shown = callers["admin"].post("/office/tokens/new", role="dealer", table=HERE, label="new")
    holder = Caller(real_casino.port, token=re.search(r'id="token">([^<]+)<', shown.text)[1])
    for path in (f"/api/tables/{HERE}", f"/tables/{HERE}/dealer", "/office/", "/nowhere"):
        holder.get(path)
    with holder.program_socket(TABLE) as socket:
        answer_to(socket, "not a command")

    rows = real_casino.run("dumpdata").stdout
    files = b"".join(file.read_bytes() for file in real_casino.folder.rglob("*") if file.is_file())
    assert b"is serving" in files
    for secret in filter(None, (caller.token for caller in (holder, *callers.values()))):
        assert digest_of(secret) in rows
        assert secret not in rows
        assert secret.encode() not in files
