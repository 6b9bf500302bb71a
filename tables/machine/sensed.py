"""What a table's bet sensors have told it. Times are by the agent's clock."""

from collections.abc import Container
from functools import lru_cache
from typing import Literal

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import INSURANCE, MAIN
from tables.blackjack.rules.slots import FRONT, PLACES, Slot, slot_at, slot_label
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import Sensor
from tables.machine.facts import Fact

#: The spot for all of a box's side bets that have none of their own.
SIDE = "side"
#: The wagers that are placed on one spot: their kinds, by slot.
Holds = dict[Slot, tuple[str, ...]]


class Spot(Fact, frozen=True):
    #: Each chip's value, by its tag.
    chips: dict[str, int] = {}
    #: The chips that are not money: a withdrawn chip's value, or None for one that is not listed.
    strange: dict[str, int | None] = {}
    #: A presence sensor sees something on the spot, and cannot tell what.
    is_covered: bool = False
    is_dead: bool = False
    #: The spot last changed between these times.
    after: float = 0
    by: float = 0
    #: So much of its value was only glimpsed, and may have been in somebody's hand.
    unsure: int = 0

    @property
    def value(self) -> int:
        return sum(self.chips.values())


class Pause(Fact, frozen=True):
    """The first card is out, or Paid is pressed, and the sensors run a little behind."""

    at: float
    #: The sensors have now reported all that happened before `at`.
    is_over: bool


class Doubt(Fact, frozen=True):
    """Why a card may not start the round unasked."""

    question: Message
    #: A box must be keyed, a change must be called in time or late, or a word will do.
    needs: Literal["key", "timing", "word"]
    #: The spots whose bets must be keyed, or whose shares are only a guess.
    spots: tuple[str, ...] = ()


class Allowed(Fact, frozen=True):
    """What a spot may rightly hold while its hand is played."""

    totals: tuple[int, ...]
    #: Chips for a double, a split or insurance may come before their key: just one of these
    #: amounts more, or anything up to so much.
    early: tuple[int, ...] = ()
    up_to: int = 0


class Watch(Fact, frozen=True):
    """One spot, from the first card until it is paid or taken."""

    #: The spot as it last stood while in play.
    staked: Spot
    allowed: Allowed
    allowed_since: float
    #: How far from `allowed` it has been reported to be.
    moved: int = 0
    #: From this time on, a chip that comes or goes is taken for paying or taking.
    played_until: float | None = None
    #: What its wagers win, once all are decided.
    net: int | None = None
    #: The tags that have come since then, and how far they were from right.
    paid_with: tuple[str, ...] = ()
    over: int = 0
    over_told: int = 0
    is_settled: bool = False
    #: On a box that closed up at the deal, the round's slot for each of the spot's own.
    played_as: dict[Slot, Slot] = {}
    #: And the chips that lay here then, which may yet be slid up.
    dealt_to: tuple[str, ...] = ()


class Sensing(Fact, frozen=True):
    #: By name, such as "3", "3.2" or "3:any_pair". Empty at a table that has no sensors.
    spots: dict[str, Spot] = {}
    #: The server's clock, less the agent's.
    clock_lag: float = 0
    #: That, as each of the last few reports made it seem. Each includes its time on the way.
    lags: tuple[float, ...] = ()
    pause: Pause | None = None
    #: When Paid was last pressed, if it had to wait.
    paid_at: float = 0

    #: What the dealer has keyed for the next round. An amount of 0 is no bet.
    keyed: dict[Slot, Bet] = {}
    #: By spot, the slots that have been keyed since it last changed.
    keyed_since: dict[str, frozenset[Slot]] = {}
    has_same_bets: bool = False
    #: By tag, for a chip that is not a front's own: the slot where it was bet, and its player's.
    whose: dict[str, tuple[Slot, Slot]] = {}
    #: The spots that differ from what was keyed, and whether they did so when it was.
    disputed: dict[str, bool] = {}
    #: The dealer has keyed some bet since a sensor last died, or a round last ended.
    has_word: bool = False
    #: The spots as the first card found them, and the changes that came too near it to tell.
    at_close: dict[str, Spot] = {}
    unclear: dict[str, Spot] = {}
    #: That card waited while the chips moved on.
    is_stale: bool = False
    doubts: tuple[Doubt, ...] = ()

    #: The bets that moved up at the latest deal: the slot of each in that round, by where it lay.
    moved_up: dict[Slot, Slot] = {}
    #: The round that is watched, or 0.
    round: int = 0
    watches: dict[str, Watch] = {}
    turn_due_since: float = 0

    @property
    def asks_for_shares(self) -> bool:
        return any(doubt.needs == "word" and doubt.spots for doubt in self.doubts)

    @property
    def is_waiting(self) -> bool:
        return self.pause is not None and not self.pause.is_over


def box_of(spot: str) -> int:
    return int(spot[0])


def part_of(spot: str) -> str:
    """What follows its box and place. That is nothing, for the spot of a main bet."""
    return spot.partition(":")[2]


def layout_of(sensing: Sensing, rules: Rules) -> dict[str, Holds]:
    """What each spot holds. One for a place or side bet that the table lacks is left out."""
    return _layout(tuple(sensing.spots), rules.bets_per_box, tuple(rules.paytables))


@lru_cache(maxsize=256)
def _layout(spots: tuple[str, ...], places: int, side_bets: tuple[str, ...]) -> dict[str, Holds]:
    layout: dict[str, Holds] = {}
    for box in sorted(set(map(box_of, spots))):
        for place in PLACES[:places]:
            for kind in (MAIN, INSURANCE, *side_bets):
                if spot := _spot_for(spots, box, place, kind):
                    holds, slot = layout.setdefault(spot, {}), slot_at(box, place)
                    holds[slot] = (*holds.get(slot, ()), kind)
    return layout


def _spot_for(spots: Container[str], box: int, place: int, kind: str) -> str | None:
    """A wager goes on its place's own spot before its box's, and insurance last with its bet."""
    mains = [f"{box}.{place}", str(box)]
    parts = {MAIN: [], INSURANCE: [INSURANCE]}.get(kind, [kind, SIDE])
    wanted = [f"{main}:{part}" for main in mains for part in parts]
    wanted += mains if kind in (MAIN, INSURANCE) else []
    return next((each for each in wanted if each in spots), None)


def stake_among(holds: Holds, bets: dict[Slot, Bet]) -> int:
    """How much of these bets is placed on a spot that holds this."""
    return sum(
        bet.amount if kind == MAIN else bet.side_bets.get(kind, 0)
        for slot, kinds in holds.items()
        if (bet := bets.get(slot))
        for kind in kinds
    )


def is_a_share(sensing: Sensing, rules: Rules, bet: Bet, kind: str) -> bool:
    """Whether that stake only shares out chips which were sensed before the first card."""
    keyed = sensing.keyed | {bet.slot: bet}
    return not sensing.is_stale and any(
        len(holds) > 1 and stake_among(holds, keyed) <= sensing.at_close[name].value
        for name, holds in layout_of(sensing, rules).items()
        # Which of several side bets was meant cannot be left until a card is out.
        if name in sensing.at_close and set(holds.get(bet.slot, ())) - {INSURANCE} == {kind}
    )


def spot_name(spot: str, rules: Rules | None) -> Message:
    place, part = spot.partition(":")[0][2:], part_of(spot)
    box = slot_label(slot_at(box_of(spot), int(place or FRONT)))
    if part in ("", INSURANCE, SIDE):
        sentences = {INSURANCE: Sensor.INSURANCE_SPOT, SIDE: Sensor.SIDE_SPOT}
        return sentences.get(part, Sensor.MAIN_SPOT)(box=box)
    name = rules.name_of(part) if rules and part in rules.paytables else part.replace("_", " ")
    return Sensor.NAMED_SPOT(box=box, side_bet=name)


def mispay_message(spot: str, over: int, rules: Rules | None) -> Message:
    sentence = Sensor.OVER if over > 0 else Sensor.UNDER
    return sentence(spot=spot_name(spot, rules), amount=Money(abs(over)))
