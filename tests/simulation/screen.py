"""All that the simulated people know of what Cutcard has recorded: what its console shows."""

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
    whole, _point, part = str(amount).partition(".")
    return int(whole) * 100 + int(part or 0)


def typed(amount):
    return f"{amount // 100}.{amount % 100:02}"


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
    parts = (order[name] for name in ("cards", "side_cards", "decisions"))
    return Recorded(*parts, bets, insurance, order["peek"])
