"""What all of a player's finished shoes add up to."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from itertools import chain
from math import sqrt
from typing import Literal

from msgspec import Struct, json

from tables.blackjack.assessing import evidence
from tables.blackjack.assessing.visit import (
    Flag,
    Habit,
    Mistake,
    Played,
    RoundId,
    Tell,
    Visit,
    Worth,
    total,
)

#: A finding is made when at most one honest player in this many would ever look so.
ONE_IN = 1000
#: With less play than this, the lack of a finding means little.
ENOUGH_SHOES, ENOUGH_HOLE_CARDS = 10, 100
FEWEST_HANDS_FOR_A_MARGIN = 30
#: About how much a counter's edge differs from one shoe to the next.
SHOE_TO_SHOE = 0.012
MOST_HABITS, MOST_TELLING = 5, 12
#: A habit is worth naming if it costs this share of all bets.
LEAST_HABIT = 0.0002


class Look(Struct):
    """The result of looking for one way of beating the game."""

    kind: Flag
    #: "not_possible" is for shoes that were shuffled every round, or a game with no hole card.
    outcome: Literal["found", "nothing_found", "too_few_hands", "not_possible"]
    #: The most chance that an honest player would ever leave such evidence.
    chance: float
    #: How many rounds gave evidence.
    rounds: int


class CostlyHabit(Struct):
    habit: Habit
    up_cards: list[int]
    times: int
    cost: float


class Raise(Struct):
    """A round in which a bet was well timed."""

    round: RoundId
    bet: int
    advantage: float


class Betting(Struct):
    """What a player bet over some of the rounds of their shoes."""

    rounds: int
    played: int
    bets: int

    @property
    def average(self) -> int:
        return round(self.bets / self.played) if self.played else 0


class Spread(Struct):
    """A counter's bets in the quarter of rounds with the highest advantage, and in the rest."""

    shoes: int
    best: Betting
    rest: Betting


class Verdict(Struct):
    shoes: int
    worth: Worth
    looks: list[Look]
    #: The edge is a fraction of the original bets. The margin is half its 95% interval.
    house_edge: float
    margin: float | None
    habits: list[CostlyHabit]
    raises: list[Raise]
    tells: list[Tell]
    #: The figures behind a finding of each kind. `tells` holds only the most telling.
    spread: Spread | None = None
    tell_count: int = 0

    @property
    def flags(self) -> list[Flag]:
        return _flags(self.looks)

    @property
    def mistake_cost(self) -> float:
        return self.worth.mistakes / self.worth.bets

    @property
    def has_chosen(self) -> bool:
        """False for somebody who only bet behind, and never insured at a cost."""
        return self.worth.hands > self.worth.hands_behind or self.worth.mistakes > 0

    @property
    def cost_of_others_play(self) -> float:
        return self.worth.played_by_others / self.worth.bets

    @property
    def luck(self) -> float:
        """How much better the player did than their choices deserved: "Above expected"."""
        return self.worth.net + self.worth.expected_loss(self.flags)

    @property
    def usual_swing(self) -> float:
        """Nineteen times in twenty, luck is within this. A hand varies by about 1.15 bets."""
        return 1.96 * 1.15 * sqrt(self.worth.squares)


read_verdict = json.Decoder(Verdict).decode


def judge(visits: Sequence[Visit]) -> Verdict:
    """`visits` are in the order played, and there is at least one."""
    worths = [visit.worth for visit in visits]
    worth, looks = total(worths), [_for_counting(visits), _for_hole_card(visits)]
    flags = _flags(looks)
    edge = worth.expected_loss(flags) / worth.bets
    tells = [tell for visit in visits for tell in visit.tells if "hole_card" in flags]
    return Verdict(
        len(visits),
        worth,
        looks,
        edge,
        _margin(worths, flags, edge),
        _habits(visits, LEAST_HABIT * worth.bets),
        _best_raises(visits) if "counting" in flags else [],
        nlargest(MOST_TELLING, tells, key=lambda tell: tell.blind_cost),
        _spread(visits) if "counting" in flags else None,
        len(tells),
    )


def _flags(looks: list[Look]) -> list[Flag]:
    return [look.kind for look in looks if look.outcome == "found"]


def _margin(worths: list[Worth], flags: list[Flag], edge: float) -> float | None:
    """A shoe's hands rise and fall together, so it is shoes that are counted as samples."""
    shoes, worth = len(worths), total(worths)
    if shoes < 3 or worth.hands < FEWEST_HANDS_FOR_A_MARGIN:
        return None
    scatter = sum((each.expected_loss(flags) - edge * each.bets) ** 2 for each in worths)
    margin = _t_95(shoes) * sqrt(scatter * shoes / (shoes - 1))
    if "counting" in flags:
        # A counter's money is in a few shoes, which may happen to agree.
        margin = max(margin, 1.96 * SHOE_TO_SHOE * sqrt(sum(each.bets**2 for each in worths)))
    return margin / worth.bets


def _t_95(samples: int) -> float:
    """Student's t for a 95% interval, to within 2% from three samples up."""
    freedom = samples - 1
    return 1.96 + 2.37 / freedom + 2.82 / freedom**2 + 3.6 / freedom**3


def _for_counting(visits: Sequence[Visit]) -> Look:
    countable = [visit for visit in visits if visit.has_count]
    rounds = sum(played.worth.hands > 0 for visit in countable for played in visit.rounds)
    chance = evidence.chance_of_counting(visits)
    return _look("counting", chance, rounds, is_enough=len(countable) >= ENOUGH_SHOES)


def _for_hole_card(visits: Sequence[Visit]) -> Look:
    rounds, chance = sum(it.hole_rounds for it in visits), evidence.chance_of_hole_card(visits)
    return _look("hole_card", chance, rounds, is_enough=rounds >= ENOUGH_HOLE_CARDS)


def _look(kind: Flag, chance: float, rounds: int, *, is_enough: bool) -> Look:
    if chance <= 1 / ONE_IN:
        return Look(kind, "found", chance, rounds)
    if not rounds:
        return Look(kind, "not_possible", chance, rounds)
    return Look(kind, "nothing_found" if is_enough else "too_few_hands", chance, rounds)


def _habits(visits: Sequence[Visit], least: float) -> list[CostlyHabit]:
    made: dict[Habit, list[Mistake]] = defaultdict(list)
    for visit in visits:
        for mistake in visit.mistakes:
            made[mistake.habit].append(mistake)
    habits = (
        CostlyHabit(habit, sorted({it.up_card for it in all_}), len(all_), cost)
        for habit, all_ in made.items()
        if (cost := sum(it.cost for it in all_)) >= least
    )
    return nlargest(MOST_HABITS, habits, key=lambda habit: habit.cost)


def _spread(visits: Sequence[Visit]) -> Spread:
    shoes = [visit.rounds for visit in visits if visit.has_count]
    rounds = sorted(chain(*shoes), key=lambda played: -played.advantage)
    quarter = len(rounds) // 4
    return Spread(len(shoes), _betting(rounds[:quarter]), _betting(rounds[quarter:]))


def _betting(rounds: list[Played]) -> Betting:
    bets = [played.worth.bets for played in rounds if played.worth.hands]
    return Betting(len(rounds), len(bets), sum(bets))


def _best_raises(visits: Sequence[Visit]) -> list[Raise]:
    played = (each for visit in visits for each in visit.rounds if each.worth.hands)
    best = nlargest(MOST_TELLING, played, key=lambda it: it.worth.timing(["counting"]))
    return [Raise(each.round, each.worth.bets, each.advantage) for each in best]
