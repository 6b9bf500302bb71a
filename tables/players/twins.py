"""Records that are likely to be one person. Only a supervisor merges them."""

from itertools import combinations
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from tables.models import Player
from tables.players.finding import people_of

MOST_PAIRS = 100


def likely_twins() -> list[tuple[Player, Player]]:
    """Two spellings of one name or card, or a player named after another's card. Oldest first."""
    everyone = Player.objects.order_by()
    shared = Q()
    for key in ("name_key", "card_key"):
        keys = everyone.filter(**{f"{key}__gt": ""}).values(key).annotate(records=Count("*"))
        shared |= Q(**{f"{key}__in": keys.filter(records__gt=1).values(key)})
        shared |= Q(**{f"{key}__in": _names_that_are_cards()})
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


def _names_that_are_cards() -> QuerySet[Any]:
    """Their keys. Few names sort between the first card and the last, so few are looked up."""
    cards = Player.objects.filter(card_key__gt="").order_by("card_key").values("card_key")
    among = Player.objects.filter(name_key__gte=cards[:1], name_key__lte=cards.reverse()[:1])
    return among.filter(Exists(cards.filter(card_key=OuterRef("name_key")))).values("name_key")


def are_told_apart(one: Player, other: Player) -> bool:
    """By their cards, or by their birth dates."""
    pairs = ((one.card_key, other.card_key), (one.born, other.born))
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)
