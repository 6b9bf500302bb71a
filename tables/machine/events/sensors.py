"""Events of the bet sensors."""

from math import ceil
from typing import Annotated

from msgspec import field

from tables.blackjack.rules.ruleset import Rules
from tables.core.event import Amount, Event, play_event, routine_event
from tables.core.message import Message, Sentence
from tables.core.money import Money
from tables.core.refusal import gettext_noop as _
from tables.core.sentences import Sensor
from tables.machine.sensed import mispay_message, spot_name


@routine_event("sensed", _("Sensed. {spots}"))
class ChipsSensed(Event, frozen=True):
    #: What each spot that changed now holds. True is an unknown amount, and None a dead sensor.
    spots: dict[str, int | bool | None]

    def values(self, rules: Rules | None) -> dict[str, object]:
        spots = ((spot_name(name, rules), _held(held)) for name, held in self.spots.items())
        return {"spots": [Sensor.AT_SPOT(spot=spot, finding=held) for spot, held in spots]}


@routine_event("paid_pressed", _("Paid pressed, before the sensors had seen every spot settled"))
class PaidPressed(Event, frozen=True):
    pass


@routine_event("spots_swept", _("The wait for the bet sensors ended"))
class SpotsSwept(Event, frozen=True):
    pass


class SensorFinding(Event, frozen=True):
    spot: Annotated[str, "spot"]


@play_event("strange_chip", Sensor.UNLISTED_CHIP, "sensors")
class StrangeChip(SensorFinding, frozen=True):
    tag: str
    #: The value of a withdrawn chip. None if the chip is not listed.
    value: Annotated[int | None, "amount"]

    def wording(self) -> Sentence | str:
        return self.sentence if self.value is None else Sensor.WITHDRAWN_CHIP


@play_event(
    "sensors_overruled", _("{spot} was keyed as {keyed}, and sensed as {sensed}."), "sensors"
)
class SensorsOverruled(SensorFinding, frozen=True):
    sensed: int | bool
    keyed: Amount

    def values(self, rules: Rules | None) -> dict[str, object]:
        return {"sensed": _held(self.sensed)}


@play_event("bet_moved", Sensor.GREW, "sensors")
class BetMoved(SensorFinding, frozen=True):
    #: Negative if the bet shrank.
    grew_by: int
    #: It moved between these times, in Unix seconds.
    since: Annotated[float, "time"] = field(name="after")
    by: Annotated[float, "time"]

    def wording(self) -> Sentence | str:
        return self.sentence if self.grew_by > 0 else Sensor.SHRANK

    def values(self, rules: Rules | None) -> dict[str, object]:
        return {"amount": Money(abs(self.grew_by)), "by": ceil(self.by)}


@play_event("chips_short", Sensor.LACKS, "sensors")
class ChipsShort(SensorFinding, frozen=True):
    amount: Amount


@play_event("mispay_seen", "{mispay}", "sensors")
class MispaySeen(SensorFinding, frozen=True):
    #: Negative if the player was given too little.
    over: int

    def values(self, rules: Rules | None) -> dict[str, object]:
        return {"mispay": mispay_message(self.spot, self.over, rules)}


@play_event("mispay_left", Sensor.DEALER_WENT_ON, "sensors")
class MispayLeft(MispaySeen, frozen=True):
    pass


def _held(held: int | bool | None) -> Message | Money:
    if held is None or held is True or not held:
        return (Sensor.NOT_SENSED if held is None else Sensor.COVERED if held else Sensor.EMPTY)()
    return Money(held)
