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
    if table.rules.bets_per_box > 1:
        yield from _likely_behind(table)


def every_action(table):
    yield from likely_actions(table)
    yield from map(sent, (c.Hit, c.Split, c.Surrender, c.CutCard, c.Shuffle, c.CallPit, c.TapOut))
    yield sent(c.Shuffle, ran_out=True)
    yield Action(c.TapIn(id=NO_ID), signer="relief")
    yield from (Action(CardRead("KC")), Action(Misread()), Action(CutCard()))
    yield sent(c.DealCard, card="AC")
    yield from (Action(Button(key)) for key in ("undo", "next", "stand", "rebet", "shuffle"))
    yield from (Action(Button(key), AT_ONCE) for key in ("double", "split"))
    if table.rules.bets_per_box > 1:
        yield from _others_behind(table)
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


def _likely_behind(table):
    if table.round is None:
        yield from (sent(c.Rebet), sent(c.PlaceBet, box=1, bet="0"))
        yield sent(c.PlaceBet, box=1, place=2, bet=LARGE)
    elif table.stage == "insurance":
        yield sent(c.Insure, box=table.round.bets[0].box, place=2)
    else:
        yield sent(c.Double, declined=[2])
        yield from (sent(c.Correct, edits=edits) for edits in _other_declines(table, ([], [2])))


def _others_behind(table):
    for box, place in ((1, 1), (1, 2)):
        yield from (sent(key, box=box, place=place) for key in (c.SeatPlayer, c.CashOut))
    if table.round is None:
        # The last is the most that is not large by itself.
        for bet in ("0", "5.00", "100.00"):
            yield from (sent(c.PlaceBet, box=1, place=place, bet=bet) for place in (2, 3))
        yield from (sent(c.PlaceBet, box=1, place=3, bet=LARGE, seat=seat) for seat in (None, 7))
        yield sent(c.PlaceBet, box=1, bet="100.00")
        return
    box = table.round.bets[0].box
    for key in (c.Double, c.Split):
        yield from (sent(key, after, declined=[2, 3]) for after in (AT_ONCE, SOON))
    yield from (sent(c.Split, declined=[2]), sent(c.Insure, box=box, place=2, amount="0"))
    yield sent(c.Insure, box=box, place=2, even_money=True)
    amendments = [*_amendments_behind(table, box), *_other_declines(table, ([3], [2, 3]))]
    yield from (sent(c.Correct, edits=edits) for edits in amendments)


def _amendments_behind(table, box):
    lying = {bet.place: typed(bet.amount) for bet in table.round.bets if bet.box == box}
    front, behind, empty = lying[1], lying.get(2, "5.00"), table.round.bets[-1].box + 1

    def at(place, bet, **whose):
        return c.EditBet(box, bet, place=place, **whose)

    yield from ([at(2, bet)] for bet in ("0", "5.00", LARGE))
    yield from ([at(3, "5.00")], [at(2, behind, seat=7)], [at(place, "0") for place in lying])
    yield from ([at(1, behind), at(2, front)], [at(1, "0"), at(3, front)])
    yield from ([at(2, "0"), at(place, behind)] for place in (2, 3))
    for bets in (("5.00", "5.00", "5.00"), ("5.00", LARGE), ("0", LARGE, LARGE)):
        yield [c.EditBet(empty, it, place=n) for n, it in enumerate(bets, 1) if it != "0"]
    yield from ([c.EditInsurance(box, amount, place=2)] for amount in ("0", "2.50"))
    yield [c.EditInsurance(box, even_money=True, place=2)]


def _other_declines(table, declines):
    for index, made in enumerate(table.round.choices):
        for declined in declines if made.decision in ("double", "split") else ():
            if tuple(declined) != made.declined:
                yield [c.EditDecision("change", index, made.decision, declined=declined)]
