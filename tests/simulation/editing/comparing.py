"""Looks from the true felt to the editor's, in the order of the deal, and touches what differs."""

from functools import cache
from typing import NamedTuple

from tables.blackjack.rules.slots import box_and_place
from tables.machine import commands as c
from tables.machine.editing.evidence import Out
from tables.machine.editing.touches import AddCard, ChangeCard, Did, Lie, MoveCard, TakeOut
from tests.simulation.felt import Bet
from tests.simulation.mending import edits_between
from tests.simulation.screen import Recorded, parts_of, spelt

HOLE = Lie("dealer", nth=1)


class Card(NamedTuple):
    #: None is face down.
    face: str | None
    lie: Lie


class Decision(NamedTuple):
    spelt: str
    #: The card that it followed, on the editor's felt.
    after: Lie | None = None
    is_assumed: bool = False


def true_steps(true, so_far, *, knows_the_hole):
    """The cards and decisions that the round has got to."""
    cards, decisions, side = list(so_far.cards), list(so_far.decisions), [*so_far.side_cards]
    steps = []
    for index, (act, *_details) in enumerate(true.acts):
        if act in ("card", "hole") and cards:
            box, hand, nth = true.fell_on[index]
            face = cards.pop(0)
            lie = Lie("box" if box else "dealer", box, hand, nth)
            steps.append(Card(face if act == "card" or knows_the_hole else None, lie))
        elif act == "side" and side:
            steps.append(Card(side[0], Lie("side", nth=len(so_far.side_cards) - len(side))))
            del side[0]
        elif act == "decide" and decisions:
            steps.append(Decision(decisions.pop(0)))
    return steps


def shown_steps(sketch):
    """The editor's felt, read in the same order, and then its loose cards."""
    lies = {
        key: Lie(row, box, hand, nth)
        for (row, box), hands in sketch.way.rows.items()
        for hand, keys in enumerate(hands)
        for nth, key in enumerate(keys)
    }
    steps = []
    for step in sketch.way.steps:
        if isinstance(step, Out):
            steps.append(Card(step.face, lies[step.key]))
        else:
            decision, amount, declined = step.made
            (name,) = spelt([decision], {0: amount} if amount else {}, {0: declined})
            steps.append(Decision(name, lies[step.after], step.how == "assumed"))
    on_hands = sum(isinstance(step, Card) and step.lie.row != "side" for step in steps)
    loose = enumerate(sketch.loose)
    first = on_hands - sketch.position.cards_used
    return steps + [Card(face, Lie("loose", nth=nth)) for nth, face in loose if nth >= first]


def touches(sketch, truth, steps, chance, *, has_side_reader):
    """What the dealer would touch next, the likeliest first."""
    stakes = truth._replace(cards=[], side_cards=[], decisions=[], turns=[])
    edits = [edit for group in edits_between(_stakes_in(sketch, truth), stakes) for edit in group]
    on_bets = [edit for edit in edits if isinstance(edit, c.EditBet | c.EditSkipped)]
    yield from _mend_bets(on_bets, truth)
    if on_bets:
        return
    shown = shown_steps(sketch)
    if has_side_reader:
        for deck in (lambda step: not _is_side(step), _is_side):
            yield from _first_difference(
                sketch, [*filter(deck, shown)], [*filter(deck, steps)], chance
            )
    else:
        yield from _first_difference(sketch, shown, steps, chance)
    yield from edits[::-1]
    hole = next((step for step in shown if step[1:] == (HOLE,)), None)
    is_in_the_way = sketch.evidence.table.fault or any(isinstance(it, c.EditPeek) for it in edits)
    if is_in_the_way and hole and hole.face and Card(None, HOLE) in steps:
        # The editor shows a card that nobody at the felt can see.
        yield ChangeCard(HOLE, c.UNREAD)
    if sketch.question:
        yield from sketch.question.answers[:1]


def _mend_bets(edits, truth):
    """A bet that is another player's comes off first, and a box that was never played goes last."""
    played = {box for box, _place in truth.bets}
    drops = [edit for edit in edits[::-1] if isinstance(edit, c.EditBet) and edit.bet == "0"]
    yield from (edit for edit in drops if edit.box in played)
    if any(edit.box in played for edit in drops) and len(played) == 1:
        # The round's only bet cannot come off until another box stands in for it.
        yield c.EditBet(min(played) % 7 + 1, "5")
    yield from (edit for edit in edits if edit not in drops)
    yield from (edit for edit in drops if edit.box not in played)


def _is_side(step):
    return isinstance(step, Card) and step.lie.row == "side"


def _stakes_in(sketch, truth):
    owners = {bet.home: bet.owner for bet in truth.bets.values()}
    round_, felt = sketch.evidence.round, sketch.way.round
    bets = {
        (it.box, it.place): Bet(
            *(it.amount, it.side_bets, it.for_dealer, it.skipped),
            owner=round_.owners.get(it.slot) or owners.get(box_and_place(it.player_slot)),
            home=box_and_place(it.player_slot),
        )
        for it in round_.bets
    }
    covers = {}
    for number, box in felt.boxes.items():
        covers |= {(number, place): amount for place, amount in box.insurance.items()}
        covers |= {(number, place): "even_money" for place in box.even_money}
    return Recorded([], [], [], bets, covers, felt.peeked_blackjack)


def _first_difference(sketch, shown, true, chance):
    for index in range(max(len(shown), len(true))):
        has, should = (steps[index] if index < len(steps) else None for steps in (shown, true))
        has_cards, should_cards = (
            [step for step in steps[index:] if isinstance(step, Card)] for steps in (shown, true)
        )
        if isinstance(should, Decision):
            if not (isinstance(has, Decision) and has.spelt == should.spelt):
                yield from _mend_decision(sketch, has, should, has_cards, should_cards, chance)
                return
        elif isinstance(has, Decision):
            if not (has.is_assumed and has.spelt == "stand"):
                yield _did(has.after, None)
                return
        elif has is None or should is None or not _is_alike(sketch, has_cards, should_cards):
            yield from _mend_card(has_cards, should_cards)
            return
        elif has.lie.row == "loose":
            return


def _is_alike(sketch, has_cards, should_cards):
    has, should = has_cards[0], should_cards[0]
    if has.face and should.face:
        return has.face == should.face
    # The last card, if it is held, shows by itself once it is due, unless the table asks for it.
    is_asked_for = sketch.question or sketch.evidence.table.stage == "card"
    is_last = len(has_cards) == len(should_cards) == 1 and not is_asked_for
    needs_no_name = not should.face or (is_last and has.lie.row != "side")
    return needs_no_name and _best_mend(has_cards, should_cards) == "keep"


def _mend_decision(sketch, has, should, has_cards, should_cards, chance):
    card, true = (cards[0] if cards else None for cards in (has_cards, should_cards))
    is_about_a_card = has is None or {getattr(has, "spelt", "hit"), should.spelt} <= {
        "hit",
        "stand",
    }
    is_there = is_about_a_card and card and true and card.face == true.face
    if is_there and (true.lie.nth > 1 or not true.lie.box) and chance.random() < 0.7:
        yield MoveCard(card.lie, Lie(true.lie.row, true.lie.box, true.lie.hand))
    if isinstance(has, Decision):
        yield _did(has.after, should.spelt)
    elif (due := sketch.way.due).step == "decision":
        last = len(sketch.way.round.hand_at(due).cards) - 1
        yield _did(Lie("box", due.box, due.hand, last), should.spelt)


def _did(after, decision):
    name, fields = parts_of(decision) if decision else (None, {})
    return Did(after.box, name, after.hand, after.nth, **fields)


def _mend_card(has, should):
    best = _best_mend(has, should)
    # Nothing goes in between a pair that the editor shows as split.
    is_split_off = has and should and has[0].lie.nth == 0 < has[0].lie.hand
    if best == "take out":
        yield TakeOut(has[0].lie)
    elif best == "add" and not is_split_off:
        yield AddCard(should[0].lie, should[0].face or c.UNREAD)
    else:
        yield ChangeCard(has[0].lie, should[0].face or c.UNREAD)


def _best_mend(has, should):
    """What the first card needs, on the shortest way from the one list to the other."""

    @cache
    def steps(one, other):
        if one == len(has) or other == len(should):
            return len(has) - one + len(should) - other, "add" if one == len(has) else "take out"
        faces = has[one].face, should[other].face
        is_wrong = all(faces) and faces[0] != faces[1]
        return min(
            (steps(one + 1, other + 1)[0] + is_wrong, "keep"),
            (steps(one + 1, other)[0] + 1, "take out"),
            (steps(one, other + 1)[0] + 1, "add"),
            key=lambda way: way[0],
        )

    return steps(0, 0)[1]
