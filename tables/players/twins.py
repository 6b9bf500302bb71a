"""Records that are likely to be one person. Only a supervisor merges them."""

from itertools import combinations

from django.db.models import Count, Q

from tables.models import Player
from tables.players.finding import people_of

MOST_PAIRS = 100


def likely_twins() -> list[tuple[Player, Player]]:
    """Two spellings of one name or card, or a player named after another's card. Oldest first."""
    everyone = Player.objects.order_by()
    shared = Q(name_key__in=everyone.exclude(card_key="").values("card_key"))
    shared |= Q(card_key__in=everyone.exclude(name_key="").values("name_key"))
    for key in ("name_key", "card_key"):
        keys = everyone.exclude(**{key: ""}).values(key).annotate(records=Count("*"))
        shared |= Q(**{f"{key}__in": keys.filter(records__gt=1).values(key)})
    by_key: dict[str, list[Player]] = {}
    for record in everyone.filter(shared).select_related("merged_into").order_by("id"):
        for key in {record.name_key, record.card_key} - {""}:
            by_key.setdefault(key, []).append(record)
    pairs = (
        (one, other)
        for records in by_key.values()
        for one, other in combinations(people_of(records)[:MOST_PAIRS], 2)
        if not are_told_apart(one, other)
    )
    return list(dict.fromkeys(pairs))[:MOST_PAIRS]


def are_told_apart(one: Player, other: Player) -> bool:
    """By their cards, or by their birth dates."""
    pairs = ((one.card_key, other.card_key), (one.born, other.born))
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)
