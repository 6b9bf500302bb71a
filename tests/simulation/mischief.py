"""One person alone tries whatever comes to mind. What they are let do is mended later."""

from tables.machine import commands as c
from tests.simulation.felt import DECK
from tests.simulation.mending import REASON
from tests.simulation.wiring import DECISIONS


def try_mischief(table, chance, boxes, *, has_called):
    pick = chance.choice
    where = (pick(["change", "insert", "remove"]), chance.randint(0, 5))
    box = pick([*boxes, chance.randint(1, 7)])
    edits = [
        c.EditCard(*where, "" if where[0] == "remove" else pick(DECK), chance.random() < 0.1),
        c.EditDecision(where[0], where[1] // 2, pick(list(DECISIONS))),
        c.EditBet(box, pick(["0", "0", "5.00", "500.00"])),
        c.EditBet(chance.randint(1, 7), pick(["5.00", "500.00"])),
        c.EditInsurance(box, pick(["0", "2.50"])),
        c.EditInsurance(box, even_money=True),
        c.EditDecision("change", where[1] // 2, "double", "2.50"),
        c.EditSkipped(box, pick(["first", "second", "both", None])),
        c.EditPeek(pick([True, False])),
    ]
    chosen = chance.sample(edits, pick([1, 1, 2]))
    trick = pick(["correct", "correct", "correct", "undo", "discard", "pit", "void"])
    match trick:
        case "correct":
            table.send("dealer", c.Correct, edits=chosen, reason=pick(["", REASON]))
        case "undo":
            table.send("dealer", c.Undo)
        case "discard":
            table.send("dealer", c.Discard)
        case "pit":
            table.send("pit", c.Correct, edits=chosen, reason=REASON)
        case "void" if not has_called and table.screen.awaiting != "supervisor":
            table.send("pit", c.Void, reason=REASON)
    if request := table.screen.request:
        table.send("dealer" if trick == "correct" else "pit", c.Approve, request=request)
        table.send("other pit", c.Decline, request=request)
