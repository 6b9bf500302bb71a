"""One person alone tries whatever comes to mind. What they are let do is mended later."""

from tables.machine import commands as c
from tests.simulation.felt import DECK
from tests.simulation.mending import REASON
from tests.simulation.screen import parts_of
from tests.simulation.wiring import DECISIONS

DECLINES = ([], [2], [3], [2, 3])


def try_mischief(table, luck, bets, places, *, has_called):
    chance, pick = luck.chance, luck.chance.choice
    where = (pick(["change", "insert", "remove"]), chance.randint(0, 5))
    box = pick([*(box for box, _place in bets), chance.randint(1, 7)])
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
    if table.screen.is_in_play and chance.random() < 0.4:
        chosen = _play_edits(table, chance, pick(edits))
    if places > 1 and luck.crowd.random() < 0.6:
        chosen = luck.crowd.choice(_edits_behind(table, luck.crowd, box))
        if luck.crowd.random() < 0.4:
            _key_behind(table, luck.crowd, box)
            return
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


def _play_edits(table, chance, other):
    """Restates the round with cards swapped, held or made side cards, or with other decisions."""
    pick, recorded = chance.choice, table.recorded
    dealt, shoes = len(recorded.cards), len(recorded.cards) + table.screen.held
    sides = [*range(len(recorded.side_cards))]
    cards = [*range(len(sides), len(sides) + shoes)]
    decisions = [c.Decided(name, **fields) for name, fields in map(parts_of, recorded.decisions)]
    edits = []
    match pick(["swap", "hold", "to side", "from side", "decide", "change", "remove", "other"]):
        case "swap" if shoes > 1:
            first, second = chance.sample(range(shoes), 2)
            cards[first], cards[second] = second, first
        case "hold":
            dealt = chance.randint(0, dealt)
        case "to side" if cards:
            sides.append(cards.pop(pick([-1, chance.randrange(shoes)])))
        case "from side" if sides:
            cards.append(sides.pop())
        case "decide":
            decisions[chance.randint(0, len(decisions)) :] = [c.Decided(pick(list(DECISIONS)))]
        case "change" if cards:
            edits = [c.EditCard("change", pick([shoes - 1, chance.randrange(shoes)]), pick(DECK))]
        case "remove" if cards:
            edits = [c.EditCard("remove", pick([shoes - 1, chance.randrange(shoes)]))]
            del cards[-1]
        case _:
            edits = [other]
    if chance.random() < 0.3:
        del decisions[chance.randint(0, len(decisions)) :]
    return [*edits, c.EditPlay(decisions, cards[:dealt], sides, cards[dealt:])]


def _key_behind(table, chance, box):
    """Ordinary keys, perhaps after taking back whatever stands in their way."""
    pick, place = chance.choice, chance.choice([2, 3])
    for taking_back in chance.choices([c.Undo, c.Undo, c.Discard], k=chance.randint(0, 2)):
        table.send("dealer", taking_back)
    if not table.screen.is_in_play:
        table.send("dealer", c.PlaceBet, box=box, bet=pick(["0", "25.00"]), place=place)
    elif table.screen.stage == "decision":
        table.send("dealer", pick([c.Double, c.Split]), declined=pick(DECLINES))
    else:
        table.send("dealer", c.Insure, box=box, place=place, amount=pick([None, "0"]))


def _edits_behind(table, chance, box):
    """Corrections that add, drop, swap, move up or share out bets, or alter who declined."""
    pick, place = chance.choice, chance.choice([2, 3])
    drop_front, drop = c.EditBet(box, "0"), c.EditBet(box, "0", place=place)
    add = c.EditBet(box, pick(["5.00", "5.00", "25.00"]), place=place)
    empty = chance.randint(1, 7)
    corrections = [
        [add],
        [drop],
        [drop_front],
        [drop, add],
        [drop_front, add],
        [c.EditBet(box, "5.00", place=place, seat=chance.randint(1, 7))],
        [c.EditBet(box, "0", place=each) for each in range(1, place + 1)],
        [c.EditBet(empty, add.bet, place=each) for each in range(1, place + 1)],
        [c.EditInsurance(box, pick(["0", "2.50"]), place=place)],
        [c.EditInsurance(box, even_money=True, place=place)],
        [add, c.EditInsurance(box, "2.50", place=place)],
    ]
    for index, made in enumerate(table.recorded.decisions if table.screen.is_in_play else ()):
        name, fields = parts_of(made)
        if name in ("double", "split"):
            changed = [fields | {"declined": declined} for declined in DECLINES]
            corrections += 2 * [[c.EditDecision("change", index, name, **it)] for it in changed]
    return corrections
