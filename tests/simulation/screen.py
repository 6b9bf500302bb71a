"""All that the simulated people know of what Cutcard has recorded: what its console shows."""

from decimal import Decimal
from typing import NamedTuple

from tests.simulation.felt import Bet


class Wrong(AssertionError):
    """Cutcard broke a promise."""


class Recorded(NamedTuple):
    """A round's parts, in the order that `correct` counts them. None is a face-down card."""

    cards: list
    side_cards: list
    decisions: list
    bets: dict
    insurance: dict
    peek: bool | None


class Screen(NamedTuple):
    round: int
    awaiting: str
    stage: str
    answers: tuple
    held: int
    request: int | None
    has_bets_down: bool

    @property
    def is_in_play(self):
        return self.stage not in ("shuffle", "burn", "bets")


def cents(amount):
    return int(Decimal(amount) * 100)


def typed(amount):
    return f"{amount // 100}.{amount % 100:02}"


def spelt(decisions, doubled_for):
    return [
        f"double:{doubled_for[place]}" if place in doubled_for else decision
        for place, decision in enumerate(decisions)
    ]


def parts_of(decision):
    """The decision, and the fields that a double for less adds to its command."""
    name, _colon, amount = decision.partition(":")
    return name, {"amount": typed(int(amount))} if amount else {}


def cover_fields(cover):
    return {"even_money": True} if cover == "even_money" else {"amount": typed(cover)}


def screen_in(view):
    console = view["console"]
    return Screen(
        view["round"],
        view["awaiting"],
        console["stage"],
        tuple(each["answer"] for each in console["answers"]),
        console["held"],
        console["request"] and console["request"]["request"],
        bool(console["bets"]),
    )


def recorded_in(view):
    order = view["console"]["order"]
    bets = {
        bet["box"]: Bet(
            cents(bet["bet"]),
            {name: cents(stake) for name, stake in bet["side_bets"].items()},
            cents(bet["for_dealer"]),
            order["skipped"].get(str(bet["box"])),
        )
        for bet in order["bets"]
    }
    insurance = {int(box): cents(amount) for box, amount in order["insurance"].items()}
    insurance |= dict.fromkeys(order["even_money"], "even_money")
    doubled_for = {int(place): cents(amount) for place, amount in order["doubled_for"].items()}
    decisions = spelt(order["decisions"], doubled_for)
    return Recorded(order["cards"], order["side_cards"], decisions, bets, insurance, order["peek"])
