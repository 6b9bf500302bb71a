"""What a table's rounds of one day came to, by sitting, before anything is rounded."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from django.db.models import F

from tables.blackjack.odds.figures import Odds
from tables.blackjack.odds.luck.exposure import Exposure, Staked, exposure_of
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.models import Round, SittingWorth, Wager
from tables.pit.players.theory import edge_of, with_up_card

Figures = dict[str, float]


@dataclass
class Dealt:
    """The rounds of one shoe in one shift."""

    shoe_id: int
    shift: str
    rule_set_id: int
    rounds: int = 0
    exposure: Exposure = field(default_factory=Exposure)
    #: Each sitting's figures, named as a `SittingSummary`'s columns.
    sittings: dict[int | None, Figures] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(float))
    )


def dealt_on(table: str, day: date, odds_of: Callable[[int], Odds]) -> list[Dealt]:
    """In the order of play."""
    ended = Round.objects.filter(table=table, gaming_day=day).exclude(status=Round.Status.PLAYING)
    stretches: dict[tuple[int, str, int], Dealt] = {}
    of_round = {}
    for id_, shoe, shift, rules in sorted(ended.values_list("id", "shoe", "shift", "rule_set")):
        if (shoe, shift, rules) not in stretches:
            stretches[shoe, shift, rules] = Dealt(shoe, shift, rules)
        of_round[id_] = stretches[shoe, shift, rules]
        of_round[id_].rounds += 1
    wagers = Wager.objects.filter(round__in=ended.filter(status=Round.Status.FINISHED))
    columns = ("round", "box", "kind", "first_stake", "sitting", "net", "outcome", "up_card")
    stakes: dict[int, list[Staked]] = defaultdict(list)
    for row in with_up_card(wagers).values_list(*columns) if of_round else ():
        round_id, box, kind, stake, sitting_id, net, outcome, up_card = row
        # A round that has ended since they were listed is for the next summing.
        if (dealt := of_round.get(round_id)) is None:
            continue
        part = "main" if kind in (MAIN, INSURANCE, FOR_DEALER) else "side"
        # A bet for the dealer is a tip. It is in the dealt win, but in no player's result.
        figures = dealt.sittings[None if kind == FOR_DEALER else sitting_id]
        figures[f"{part}_win"] -= net
        if stake and kind != FOR_DEALER and outcome != "dead":
            figures["hands"] += kind == MAIN
            figures[f"{part}_theory"] += stake * edge_of(odds_of(dealt.rule_set_id), kind, up_card)
            stakes[id(dealt)].append((round_id, box, kind, stake))
    for dealt in stretches.values():
        dealt.exposure = exposure_of(stakes[id(dealt)], odds_of(dealt.rule_set_id))
    _add_mistakes(list(stretches.values()), day)
    return list(stretches.values())


def _add_mistakes(stretches: list[Dealt], day: date) -> None:
    """A shoe is assessed whole. If it spans two shifts, they share its mistakes by their hands."""
    shoes = {dealt.shoe_id for dealt in stretches}
    worths = SittingWorth.objects.filter(visit__shoe__in=shoes)
    costs = F("mistakes") + F("played_blind_by_others"), "usual_insurance"
    rows = worths.values_list("visit__shoe", "sitting", "gaming_day", *costs)
    assessed = {(shoe_id, sitting_id): own for shoe_id, sitting_id, on, *own in rows if on == day}
    hands: dict[tuple[int, int | None], float] = defaultdict(float)
    for dealt in stretches:
        for sitting_id, figures in dealt.sittings.items():
            hands[dealt.shoe_id, sitting_id] += figures["hands"]
    for dealt in stretches:
        for sitting_id, figures in dealt.sittings.items():
            if (key := (dealt.shoe_id, sitting_id)) not in assessed:
                figures["unassessed_hands"] = figures["hands"]
            elif hands[key]:
                mistakes, insurance = (it * figures["hands"] / hands[key] for it in assessed[key])
                figures["mistakes"] = mistakes
                # Theory and mistakes both hold insurance's cost, so luck is that much less.
                dealt.exposure += Exposure(mean=-insurance)
