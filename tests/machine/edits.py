"""Short ways to spell an amendment, and to have it approved."""


def bet(box, amount, **side_bets):
    return {"edit": "bet", "box": box, "bet": str(amount), "side_bets": side_bets}


def card(action, index, value="", **more):
    return {"edit": "card", "action": action, "index": index, "card": value, **more}


def decision(action, index, value=None):
    return {"edit": "decision", "action": action, "index": index, "decision": value}


def play(cards, decisions="", **places):
    made = [{"decision": each} for each in decisions.split()]
    return {"edit": "play", "cards": [*cards], "decisions": made, **places}


def approved(table, *edits, **fields):
    table.send("call")
    table.send("correct", table.pit, edits=list(edits), reason="Seen on the felt", **fields)
    if request := table.view()["console"]["request"]:
        table.send("approve", request=request["request"])


def why_not_alone(table, *edits):
    reason = table.refusal("correct", edits=list(edits))
    assert "supervisor's approval" in reason
    return reason


def dealers_cards(table):
    return table.view()["felt"]["dealer"]["cards"]


def notices(table):
    return table.view()["console"]["notices"]
