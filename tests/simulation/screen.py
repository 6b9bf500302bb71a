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
    #: These two are by box and place.
    bets: dict
    insurance: dict
    peek: bool | None
    #: The box that made each decision. Only the truth has it.
    turns: list | None = None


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


def spelt(decisions, doubled_for, declined):
    """As in "hit", "double:250" for less, or "split but 2 3" if those places declined."""
    return [
        declined_by(f"double:{doubled_for[n]}" if n in doubled_for else each, declined.get(n, ()))
        for n, each in enumerate(decisions)
    ]


def declined_by(decision, places):
    plain = decision.partition(" but ")[0]
    return f"{plain} but {' '.join(map(str, sorted(places)))}" if places else plain


def parts_of(decision):
    """The decision, and the fields that a double for less or a decline adds to its command."""
    plain, _but, places = decision.partition(" but ")
    name, _colon, amount = plain.partition(":")
    fields = {"amount": typed(int(amount))} if amount else {}
    return name, fields | ({"declined": [*map(int, places.split())]} if places else {})


def bet_fields(box, place, bet):
    """For the dealer's `bet`, and for the edit."""
    is_seated_elsewhere = bet.home and bet.home[0] != box and place > 1 and bet.amount
    return {
        "box": box,
        "place": place,
        "bet": typed(bet.amount),
        "side_bets": {name: typed(stake) for name, stake in bet.side_bets.items()},
        "for_dealer": typed(bet.for_dealer),
        "seat": bet.home[0] if is_seated_elsewhere else None,
    }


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


def recorded_in(view, sittings):
    """`sittings` are by the box and place at which each player sits or stands."""
    order, bets = view["console"]["order"], {}
    for bet in order["bets"]:
        at = bet["box"], bet.get("place", 1)
        home = tuple(bet.get("player_at", at))
        bets[at] = Bet(
            cents(bet["bet"]),
            {name: cents(stake) for name, stake in bet["side_bets"].items()},
            cents(bet["for_dealer"]),
            order["skipped"].get(str(at[0])) if at[1] == 1 else None,
            sittings.get(home),
            home,
        )
    insurance = {(int(box), 1): cents(amount) for box, amount in order["insurance"].items()}
    insurance |= {(box, 1): "even_money" for box in order["even_money"]}
    for it in order["covers_behind"]:
        cover = "even_money" if it["even_money"] else cents(it["insurance"])
        insurance[it["box"], it["place"]] = cover
    doubled_for = {int(index): cents(amount) for index, amount in order["doubled_for"].items()}
    declined = {int(index): places for index, places in order["declined"].items()}
    decisions = spelt(order["decisions"], doubled_for, declined)
    return Recorded(order["cards"], order["side_cards"], decisions, bets, insurance, order["peek"])
