"""What a table's bet sensors have told it. Times are by the agent's clock."""

from typing import Literal

from tables.blackjack.rules.round import Bet
from tables.blackjack.rules.ruleset import Rules
from tables.blackjack.rules.settlement import INSURANCE
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import Sensor
from tables.machine.facts import Fact

#: The spot for all of a box's side bets that have none of their own.
SIDE = "side"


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


class Allowed(Fact, frozen=True):
    """What a spot may rightly hold while its hand is played."""

    totals: tuple[int, ...]
    #: Chips for a double, a split or insurance may come before their key: just so much more,
    #: or anything up to so much.
    exactly: int = 0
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


class Sensing(Fact, frozen=True):
    #: By name, such as "3" or "3:any_pair". Empty at a table that has no sensors.
    spots: dict[str, Spot] = {}
    #: The server's clock, less the agent's.
    clock_lag: float = 0
    pause: Pause | None = None
    #: When Paid was last pressed, if it had to wait.
    paid_at: float = 0

    #: What the dealer has keyed for the next round. An amount of 0 is no bet.
    keyed: dict[int, Bet] = {}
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

    #: The round that is watched, or 0.
    round: int = 0
    watches: dict[str, Watch] = {}
    turn_due_since: float = 0

    @property
    def is_waiting(self) -> bool:
        return self.pause is not None and not self.pause.is_over


def box_of(spot: str) -> int:
    return int(spot[0])


def spot_name(spot: str, rules: Rules | None) -> Message:
    box, part = box_of(spot), spot[2:]
    if part in ("", INSURANCE, SIDE):
        sentences = {INSURANCE: Sensor.INSURANCE_SPOT, SIDE: Sensor.SIDE_SPOT}
        return sentences.get(part, Sensor.MAIN_SPOT)(box=box)
    name = rules.name_of(part) if rules and part in rules.paytables else part.replace("_", " ")
    return Sensor.NAMED_SPOT(box=box, side_bet=name)


def mispay_message(spot: str, over: int, rules: Rules | None) -> Message:
    sentence = Sensor.OVER if over > 0 else Sensor.UNDER
    return sentence(spot=spot_name(spot, rules), amount=Money(abs(over)))
