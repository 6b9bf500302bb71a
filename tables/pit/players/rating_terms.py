"""The edge and the pace by which a chip table's players are rated while it is on rated play."""

from datetime import timedelta
from itertools import pairwise

from tables.models import Round, RuleSet
from tables.models.table import WHOLE_EDGE
from tables.play.stored_odds import cached_odds

#: The pace is that of so many rounds. With too few of them, it is the usual one.
MOST_ROUNDS_TIMED, FEWEST_ROUNDS_TIMED, USUAL_PACE = 300, 10, 60
#: After longer than this between two rounds, the table was idle.
LONGEST_TIMED = timedelta(minutes=10)
FASTEST_PACE = 1_000


def edge_for_ratings(rule_set_id: int | None) -> int:
    edge = cached_odds(RuleSet.objects.get(id=rule_set_id or 0)).house_edge
    return max(round(edge * WHOLE_EDGE), 0)


def pace_of(table_code: str) -> int:
    """The table's own rounds an hour, lately, with its shuffles."""
    latest = Round.objects.filter(table=table_code).order_by("-number")[:MOST_ROUNDS_TIMED]
    gaps = [later - it for later, it in pairwise(latest.values_list("started_at", flat=True))]
    timed = [gap for gap in gaps if timedelta() < gap <= LONGEST_TIMED]
    if len(timed) < FEWEST_ROUNDS_TIMED:
        return USUAL_PACE
    return min(round(len(timed) * timedelta(hours=1) / sum(timed, timedelta())), FASTEST_PACE)
