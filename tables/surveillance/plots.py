"""A shoe's bets against the player's advantage, laid out once for the page and the PDF."""

from collections.abc import Iterable
from typing import NamedTuple

from tables.models import Shoe, ShoeVisit
from tables.surveillance.cases import read_visit

WIDTH, HEIGHT = 240, 100
#: The advantage at the top of a plot. The same against the player is at the bottom.
REACH = 0.04


class Bar(NamedTuple):
    round: str
    bet: int
    advantage: float
    x: int
    y: int
    width: int
    height: int


class Plot(NamedTuple):
    shoe: Shoe
    bars: list[Bar]
    line: list[tuple[int, int]]
    #: The largest bet in the plots that are shown together, which fills the height.
    top_bet: int


def plots_of(rows: Iterable[ShoeVisit]) -> list[Plot]:
    visits = [(row.shoe, read_visit(row.figures)) for row in rows]
    bets = (played.worth.bets for _shoe, visit in visits for played in visit.rounds)
    top_bet, plots = max(bets, default=0), []
    for shoe, visit in visits:
        step, plot = WIDTH / len(visit.rounds), Plot(shoe, [], [], top_bet)
        for place, played in enumerate(visit.rounds):
            bet, advantage = played.worth.bets, played.advantage
            height = max(round(HEIGHT * bet / top_bet), 2) if bet else 0
            box = round(place * step), HEIGHT - height, max(int(step) - 1, 1), height
            plot.bars.append(Bar(str(played.round), bet, advantage, *box))
            level = min(max(advantage / REACH, -1), 1)
            plot.line.append((round((place + 0.5) * step), round(HEIGHT * (1 - level) / 2)))
        plots.append(plot)
    return plots
