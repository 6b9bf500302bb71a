"""A way of playing a round, as a script to show and as the edits that would record it."""

from msgspec.structs import replace

from tables.blackjack.rules.betting import start_round
from tables.blackjack.rules.script import Script
from tables.blackjack.rules.slots import Slot, box_and_place
from tables.core.money import to_decimal
from tables.machine import commands as c
from tables.machine.editing.evidence import Evidence, Made, Out
from tables.machine.editing.stakes import Stakes
from tables.machine.editing.way import DEALERS, SIDE, Way, peek_at
from tables.machine.facts import Choice, Cover
from tables.machine.state import TableState


def script_of(evidence: Evidence, way: Way) -> Script:
    was, (dealt, side) = evidence.round, _decks(way)
    choices = tuple(Choice(it.made[0], "keyed", 0, *it.made[1:]) for it in way.turns)
    is_turned = was.hole_turned or evidence.is_paid
    peek = _peek(evidence, way)
    round_ = replace(
        was,
        choices=choices,
        insurance=_covers(way),
        insurance_closed=was.insurance_closed or is_turned or bool(choices),
        peek=False if peek is None and choices else peek,
        hole_turned=is_turned,
    )
    faces = tuple(card.face for card in dealt)
    side_faces = tuple(card.face for card in side if card.face)
    return replace(evidence.table.script(round_), cards=faces, side_cards=side_faces)


def edits_for(evidence: Evidence, way: Way, stakes: Stakes) -> list[c.Edit]:
    """All but the edits to stakes, which come first."""
    table, was = evidence.table, evidence.table.in_play()[0]
    card_edits, keys = _card_edits(evidence)
    dealt, side = ([keys.index(card.key) for card in deck] for deck in _decks(way))
    made = [turn.made for turn in way.turns]
    to_deal = [start_round(table.rules, it.bets).to_deal for it in (was, evidence.round)]
    is_as_it_was = (
        not card_edits
        and to_deal[0] == to_deal[1]
        # Left to itself, the table would move the declines up with their bets.
        and not (evidence.new_slots and any(each.declined for each in made))
        and made == [Made(it.decision, it.amount, it.declined) for it in was.choices]
        and _has_the_same_cards(table, way)
    )
    edits: list[c.Edit] = [*card_edits]
    if not is_as_it_was:
        left = [keys.index(it.key) for it in evidence.cards if not (way.has(it) or it.is_side)]
        edits.append(c.EditPlay([_decided(each) for each in made], dealt, side, left))
    for slot in evidence.round.insurance.keys() - _covers(way).keys():
        box, place = box_and_place(stakes.as_it_lay(evidence, slot))
        edits.append(c.EditInsurance(box, place=place))
    peek = _peek(evidence, way)
    if (
        peek is not None
        and was.peek != peek
        and (was.peek_is_reported or evidence.peek is not None)
    ):
        edits.append(c.EditPeek(peek))
    return edits


def _has_the_same_cards(table: TableState, way: Way) -> bool:
    """Held cards that it deals are no change, since the table will deal them too."""
    (dealt, side), had = ([card.drawn for card in deck] for deck in _decks(way)), table.at("dealt")
    held = table.loose_cards()[: max(len(dealt) - len(had), 0)]
    return (dealt, side) == (had + held, table.at("side"))


def _decks(way: Way) -> tuple[list[Out], list[Out]]:
    """The cards on hands, and the side cards."""
    cards, side = [step for step in way.steps if isinstance(step, Out)], way.rows[SIDE][0]
    return [it for it in cards if it.key not in side], [it for it in cards if it.key in side]


def _covers(way: Way) -> dict[Slot, Cover]:
    covers: dict[Slot, Cover] = {}
    for box in way.round.boxes.values():
        covers |= {box.bet_at(place).slot: amount for place, amount in box.insurance.items()}
        covers |= {box.bet_at(place).slot: "even_money" for place in box.even_money}
    return covers


def _peek(evidence: Evidence, way: Way) -> bool | None:
    if way.round.peeked_blackjack is None:
        return None
    key = way.rows[DEALERS][0][1]
    return peek_at(evidence, way.round, next(it for it in evidence.cards if it.key == key))


def _decided(made: Made) -> c.Decided:
    amount = None if made.amount is None else str(to_decimal(made.amount))
    return c.Decided(made.decision, amount, [*made.declined])


def _card_edits(evidence: Evidence) -> tuple[list[c.EditCard], list[int]]:
    """The cards changed, taken out and added, and then every card's key as `EditPlay` counts."""
    table, edits, keys = evidence.table, [], list[int]()
    # A side card cannot be changed to a face-down one, so it is taken out and that is added.
    kept = {
        card.drawn.id: card
        for card in evidence.cards
        if card.drawn and (card.face or card.drawn.place != "side")
    }
    decks = {False: table.at("dealt") + table.loose_cards(), True: table.at("side")}
    for is_side, recorded in decks.items():
        deck: list[int] = []
        for drawn in recorded:
            if (card := kept.get(drawn.id)) is None:
                edits.append(c.EditCard("remove", len(deck), "", is_side))
                continue
            if card.face != drawn.face:
                edits.append(c.EditCard("change", len(deck), card.face or c.UNREAD, is_side))
            deck.append(card.key)
        index = 0
        for card in evidence.cards:
            if card not in kept.values() and card.is_side == is_side:
                edits.append(c.EditCard("insert", index, card.face or c.UNREAD, is_side))
                deck.insert(index, card.key)
            index = deck.index(card.key) + 1 if card.key in deck else index
        keys = deck + keys
    return edits, keys
