"""Two rounds that differ only in the hole card give every role the same traffic until it turns."""

import json
import re
from contextlib import ExitStack
from uuid import uuid4

from tests.running_casino import RunningCasino

SIDE_BETS = {"crimson_aces": "5", "pair_2_3_4": "5"}
CLOCK = re.compile(r'"at":[0-9.]+')


def traffic(folder, hole, burn):
    """Everything that each role is sent before the turn, and the views just after it."""
    with RunningCasino(folder) as casino, ExitStack() as stack:
        casino.start_demo("--robots", 0, "--tables", 2)
        casino.configure(kind="credit")
        table = casino.tables["T2"]
        tokens = [table["dealer"], table["agent"], *table["seats"][:2]]
        tokens += [casino.directory["pit"], casino.directory["auditor"]]
        sockets = [stack.enter_context(casino.socket("T2", token)) for token in tokens]
        seen = []

        def send(type_, **fields):
            command = {"id": str(uuid4()), "type": type_, **fields}
            seen.append(casino.request("/api/tables/T2/commands", table["dealer"], command))
            for token, socket in zip(tokens, sockets, strict=True):
                view = casino.view("T2", token)
                seen.append(view)
                while last_sent.get(token) != view:
                    last_sent[token] = json.loads(socket.recv(timeout=30))["view"]
                    seen.append(last_sent[token])

        last_sent = {}
        send("buy_in", box=1, amount="100")
        send("shuffle")
        send("card", card=burn)
        send("bet", box=1, bet="10", side_bets=SIDE_BETS)
        for card in ("9H", "AH", "3H", hole):
            send("card", card=card)
        send("insure", box=1)
        for step in ("next", "split", "hit"):
            send(step)
        send("card", card="5H")
        send("stand")
        seen.append(casino.run("export").stdout)
        log = casino.shell("print(*Event.objects.filter(log='T2').values_list('text', flat=True))")
        assert f'"{hole}"' not in log
        assert f'"{burn}"' not in log
        turned = casino.send("T2", "next")
        return CLOCK.sub("", json.dumps(seen, separators=(",", ":"))), turned


def test_the_hole_card_reaches_nobody_before_it_is_turned(tmp_path_factory):
    # The ace would win both side bets their higher lines, and the seven would not.
    with_ace, ace_turned = traffic(tmp_path_factory.mktemp("ace"), hole="AD", burn="2C")
    with_seven, seven_turned = traffic(tmp_path_factory.mktemp("seven"), hole="7C", burn="KS")
    assert with_ace == with_seven
    assert ace_turned["felt"]["dealer"]["cards"] == ["AH", "AD"]
    assert ace_turned["console"]["players"] != seven_turned["console"]["players"]
