"""What must be asked about the sensed bets before a card may start the round."""

from collections import Counter

from tables.blackjack.rules.slots import FRONT, place_in, slot_at
from tables.core.message import Message, joined
from tables.core.money import Money
from tables.core.sentences import Phrase, Question, Sensor
from tables.machine.sensed import Doubt, Spot, box_of, part_of, spot_name, stake_among
from tables.machine.sensing.reading import Reading
from tables.machine.sensing.spots import agrees, bets_held_on, betting_spots, stake_on
from tables.machine.state import TableState


def doubts_about(table: TableState, spots: dict[str, Spot], reading: Reading) -> tuple[Doubt, ...]:
    sensing, doubts = table.sensing, []
    for name, spot in unclear_changes(table).items():
        values = {"before": _holding(spots[name]), "after": _holding(spot)}
        question = Question.IN_TIME(spot=spot_name(name, table.rules), **values)
        doubts.append(Doubt(question, "timing"))
    sightings = Counter([tag for spot in spots.values() for tag in spot.chips])
    to_check = {}
    for name, spot in spots.items():
        holds = bets_held_on(table, name)
        objection = next((reading.objections[it] for it in holds if it in reading.objections), None)
        is_keyed = any(slot in sensing.keyed for slot in holds)
        if not is_keyed and any(sightings[tag] > 1 for tag in spot.chips):
            why = Sensor.CHIP_BETWEEN_SPOTS()
        elif spot.is_dead or sensing.disputed.get(name) or agrees(spot, stake_on(table, name)):
            if not spot.is_dead and (shares := _unsure_shares(table, name, spot, reading)):
                to_check[name] = shares
            continue
        elif objection and part_of(name) and not spot.strange:
            # The main bet's spot has said why.
            continue
        else:
            why = _why_not(table, name, spot, objection)
        question = Sensor.AT_SPOT(spot=spot_name(name, table.rules), finding=why)
        doubts.append(Doubt(question, "key", (name,)))
    return (*doubts, *_word_wanted(table, spots, to_check))


def unclear_changes(table: TableState) -> dict[str, Spot]:
    spots = betting_spots(table)
    return {
        name: spot
        for name, spot in table.sensing.unclear.items()
        if name in spots
        and not spots[name].is_dead
        and (_holding(spot), spot.strange) != (_holding(spots[name]), spots[name].strange)
    }


def _holding(spot: Spot) -> Message | Money:
    if spot.is_covered or not spot.value:
        return (Sensor.COVERED if spot.is_covered else Sensor.EMPTY)()
    return Money(spot.value)


def _word_wanted(
    table: TableState, spots: dict[str, Spot], to_check: dict[str, Message]
) -> list[Doubt]:
    """One answer starts the round, so all that it vouches for is put in one question."""
    sensing, asked = table.sensing, []
    dead = [name for name, spot in spots.items() if spot.is_dead]
    if table.bets and sensing.is_stale:
        asked.append(Question.CHIPS_MOVED())
    elif table.bets and dead and not sensing.has_word:
        asked.append(Question.NOT_SENSED(spot=spot_name(dead[0], table.rules)))
    if to_check:
        shares = Question.SHARES(spots=joined(Phrase.SEMICOLON, to_check.values()))
        asked = [Question.BOTH(first=asked[0], second=shares) if asked else shares]
    return [Doubt(question, "word", tuple(to_check)) for question in asked]


def _unsure_shares(table: TableState, name: str, spot: Spot, reading: Reading) -> Message | None:
    """Shares that were guessed, or were keyed and come to another total."""
    is_disputed = name in table.sensing.disputed
    if not (is_disputed or name in reading.guessed):
        return None
    holds, on = bets_held_on(table, name), spot_name(name, table.rules)
    stakes = [it for slot in holds if (it := stake_among({slot: holds[slot]}, table.bets))]
    if stakes[1:] and is_disputed:
        return Sensor.SHARES_DIFFER(spot=on, sensed=_holding(spot), keyed=Money(sum(stakes)))
    return on if stakes and name in reading.guessed else None


def _why_not(table: TableState, name: str, spot: Spot, objection: Message | None) -> Message:
    for tag, value in spot.strange.items():
        if value is None:
            return Sensor.TAKE_OFF_UNLISTED(tag=tag)
        return Sensor.TAKE_OFF_WITHDRAWN(tag=tag, amount=Money(value))
    if objection:
        return objection
    stake, (first, *others) = stake_on(table, name), bets_held_on(table, name)
    if others and spot.value:
        if stake:
            return Sensor.KEY_THE_REST(sensed=_holding(spot), keyed=Money(stake))
        return Sensor.KEY_THE_SHARES(sensed=_holding(spot))
    if stake:
        return Sensor.KEY_AGAIN(sensed=_holding(spot), keyed=Money(stake))
    # No bet behind can be keyed on a box that has no bet.
    is_alone = place_in(first) != FRONT and not _has_a_bet_before(table, name)
    return Sensor.NOTHING_IN_FRONT() if is_alone else Sensor.KEY_THE_BET()


def _has_a_bet_before(table: TableState, name: str) -> bool:
    """On its box, whether keyed yet or not."""
    box, spots = box_of(name), betting_spots(table)
    fronts = (it for each, it in spots.items() if slot_at(box) in bets_held_on(table, each))
    return any(bet.box == box for bet in table.bets.values()) or any(
        spot.is_covered or spot.chips for spot in fronts
    )
