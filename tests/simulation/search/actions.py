"""Everything that a dealer can send alone, as it could apply to a table."""

from typing import NamedTuple

from devices.readings import Button, CardRead, CutCard, Misread
from tables.machine import commands as c
from tables.machine.checks import pending_check
from tests.simulation.pure_table import NO_ID
from tests.simulation.screen import typed
from tests.simulation.wiring import DECISIONS

#: Seconds after the last action: inside the late-key guard, just outside it, and well after.
AT_ONCE, SOON, LATER = 0.2, 2, 10
LARGE = "500.00"


class Action(NamedTuple):
    #: A command, or a reading from the shoe or the keypad.
    what: object
    after: float = LATER
    #: Whose badge and PIN come with it.
    signer: str | None = None


def sent(command, after=LATER, **fields):
    return Action(command(id=NO_ID, **fields), after)


def likely_actions(table):
    """The keys that every known trick is made of."""
    yield from map(sent, (c.Undo, c.Discard, c.Next, c.Stand, c.Double))
    yield Action(CardRead("5H"))
    if check := pending_check(table):
        yield from (sent(c.Answer, answer=answer) for answer in check.answers[1:])
    if table.round is None:
        yield sent(c.ClearBets)
        yield sent(c.PlaceBet, box=1, bet=LARGE)
    elif table.stage == "insurance":
        yield sent(c.Insure, box=table.round.bets[0].box)


def every_action(table):
    yield from likely_actions(table)
    yield from map(sent, (c.Hit, c.Split, c.Surrender, c.CutCard, c.Shuffle, c.CallPit, c.TapOut))
    yield sent(c.Shuffle, ran_out=True)
    yield Action(c.TapIn(id=NO_ID), signer="relief")
    yield from (Action(CardRead("KC")), Action(Misread()), Action(CutCard()))
    yield sent(c.DealCard, card="AC")
    yield from (Action(Button(key)) for key in ("undo", "next", "stand", "rebet", "shuffle"))
    yield from (Action(Button(key), AT_ONCE) for key in ("double", "split"))
    if request := table.request:
        yield from (sent(ruling, request=request.number) for ruling in (c.Approve, c.Decline))
    if table.round is None:
        yield from (sent(c.Rebet), sent(c.Rebet, times=2), sent(c.PlaceBet, box=1, bet="0"))
        if table.last_round:
            edits = [c.EditBet(table.last_round.script.bets[0].box, LARGE)]
            yield sent(c.Correct, round=table.last_round.number, edits=edits, reason="Mistake")
        return
    yield sent(c.Double, SOON)
    yield sent(c.Double, amount="2.50")
    # These claim to have been pressed before the last card came.
    yield from (sent(key, pressed=True, waited=LATER + 1) for key in (c.Stand, c.Double))
    yield from (sent(c.Peek, blackjack=answer) for answer in (True, False))
    yield sent(c.Void, reason="Mistake")
    for bet in table.round.bets if table.round.open_stands else ():
        yield sent(c.Hit, box=bet.box)
    yield from (sent(c.Correct, edits=edits) for edits in _amendments(table))


def _amendments(table):
    round_, dealt, side = table.round, table.at("dealt"), table.at("side")
    first, last = round_.bets[0].box, round_.bets[-1].box
    added = c.EditBet(last + 1, typed(table.settings.min_bet))
    yield from ([edit] for edit in (added, c.EditBet(last + 1, LARGE), c.EditBet(first, "25.00")))
    yield [added, c.EditBet(first, "0")]
    for box in sorted({first, last}):
        yield [c.EditBet(box, "0")]
        yield from ([c.EditSkipped(box, missed)] for missed in ("second", None))
    yield from ([c.EditInsurance(first, amount)] for amount in ("0", "2.50"))
    yield from ([c.EditPeek(answer)] for answer in (True, False))
    for index in range(max(len(dealt) - 2, 0), len(dealt)):
        yield from ([c.EditCard("remove", index)], [c.EditCard("change", index, "4D")])
    yield [c.EditCard("insert", len(dealt), "4D")]
    if side:
        yield [c.EditCard("change", len(side) - 1, "4D", side_deck=True)]
    for index in sorted({0, len(round_.choices) - 1}) if round_.choices else ():
        yield [c.EditDecision("remove", index)]
        yield from ([c.EditDecision("change", index, each)] for each in DECISIONS)
        yield from ([c.EditDecision("insert", index, each)] for each in ("hit", "stand"))
    if round_.choices and dealt:
        yield [
            c.EditDecision("remove", len(round_.choices) - 1),
            c.EditCard("remove", len(dealt) - 1),
        ]
