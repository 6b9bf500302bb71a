"""What a round has shown, which taking something back does not make unseen.

The felt itself holds this until an amendment rewrites it, so it is noted just before each one.
"""

from collections import Counter, defaultdict
from itertools import pairwise

from msgspec.structs import replace

from tables.blackjack.rules.round import Hand
from tables.blackjack.rules.ruleset import BOXES
from tables.blackjack.rules.script import Position
from tables.blackjack.rules.settlement import net_by_slot, wagers_of
from tables.machine.events import DecisionChanged
from tables.machine.facts import Choice, Played
from tables.machine.move import Move
from tables.machine.state import TableState


def note_what_is_seen(move: Move) -> None:
    table = move.table
    positions = table.positions()
    deciding = _cards_that_decided(table, positions)
    table.cards = tuple(
        replace(card, has_decided=True) if card.id in deciding else card for card in table.cards
    )
    _note_changed_decisions(move)
    seen = table.in_play()[0].seen
    for box, played in _played_to_the_last_card(table, positions).items():
        # Each decision stays as it was first entered, even if it has yet to be keyed again.
        first = seen[box].choices if box in seen else ()
        if len(played.choices) >= len(first):
            seen = seen | {box: Played(first + played.choices[len(first) :], played.hands)}
    move.set_round(seen=seen)


def log_changed_decisions(move: Move) -> None:
    """At a round's end, logs what each changed hand gained against standing as it had lain."""
    table = move.table
    _note_changed_decisions(move)
    round_, position = table.in_play()
    felt = replace(position.round, acting_box=BOXES[-1] + 1)
    for box, was in sorted(round_.changed.items()):
        if box in felt.boxes and _differs(table, box, was):
            unchanged = wagers_of(felt.with_box(replace(felt.boxes[box], hands=was.hands)))
            gave = net_by_slot(table.wagers)
            gave.subtract(net_by_slot(unchanged))
            for bet in felt.boxes[box].bets:
                owner = round_.owners.get(bet.slot)
                move.log_change(DecisionChanged(box, gave[bet.slot], owner, bet.place))


def choices_by_box(table: TableState, position: Position) -> dict[int, tuple[Choice, ...]]:
    """Each box's decisions, as far as that position."""
    by_box: dict[int, tuple[Choice, ...]] = defaultdict(tuple)
    for due, choice in zip(position.decided, table.in_play()[0].choices, strict=False):
        by_box[due.box] += (choice,)
    return by_box


def _cards_that_decided(table: TableState, positions: list[Position]) -> set[int]:
    """The ids of those that decided a wager, at once or by the peek that followed."""
    dealt, side = table.at("dealt"), table.at("side")
    decided = [
        sum(wager.outcome not in (None, "dead") for wager in wagers_of(each.round))
        if not each.round.to_deal
        else 0
        for each in positions
    ]
    deciding, latest = set(), None
    for (was, now), (before, after) in zip(pairwise(positions), pairwise(decided), strict=True):
        if now.cards_used > was.cards_used:
            latest = dealt[was.cards_used]
        elif now.round.side_cards != was.round.side_cards:
            latest = side[len(was.round.side_cards)]
        elif now.decided != was.decided:
            latest = None
        if latest and after > before:
            deciding.add(latest.id)
    return deciding


def _played_to_the_last_card(table: TableState, positions: list[Position]) -> dict[int, Played]:
    """A decision's card is the next to leave the shoe, whoever gets it and even if it is held."""
    choices, loose = table.in_play()[0].choices, table.at("held") + table.at("waiting")
    last = positions[0]
    for was, now in pairwise(positions):
        made = choices[was.decisions_used : now.decisions_used]
        has_its_card = any(card.face or card.id > it.event for it in made for card in loose)
        if has_its_card or now.cards_used > was.cards_used:
            last = now
    by_box = choices_by_box(table, last)
    return {box: Played(by_box[box], last.round.boxes[box].hands) for box in by_box}


def _note_changed_decisions(move: Move) -> None:
    """Moves each box from the first changed decision onwards out of `seen`."""
    table = move.table
    round_ = table.in_play()[0]
    departed = [box for box, was in round_.seen.items() if _decided_otherwise(table, box, was)]
    if departed:
        kept = {box: was for box, was in round_.seen.items() if box < min(departed)}
        moved = {b: it for b, it in round_.seen.items() if b not in kept and _differs(table, b, it)}
        move.set_round(seen=kept, changed=moved | round_.changed)


def _decided_otherwise(table: TableState, box: int, was: Played) -> bool:
    made = choices_by_box(table, table.in_play()[1])[box]
    return any(not old.is_like(new) for old, new in zip(was.choices, made, strict=False))


def _differs(table: TableState, box: int, was: Played) -> bool:
    """Whether the box has decided otherwise since, or has lost a card that it had."""
    now = table.in_play()[1].round.boxes.get(box)
    has_lost_a_card = now is None or bool(_cards_in(was.hands) - _cards_in(now.hands))
    return has_lost_a_card or _decided_otherwise(table, box, was)


def _cards_in(hands: tuple[Hand, ...]) -> Counter[str]:
    return Counter(card for hand in hands for card in hand.cards)
