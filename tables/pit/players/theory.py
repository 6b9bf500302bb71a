"""Theoretical win: each original stake times its own edge, or a rating card's estimate."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Left

from tables.access.scope import within
from tables.blackjack.odds.figures import Odds
from tables.blackjack.rules.settlement import EVEN_MONEY, FOR_DEALER, INSURANCE, MAIN
from tables.cage.periods import bought_by
from tables.models import Player, RatingCard, Round, Sitting, Table, Wager
from tables.models.rating_card import RatingCardQuerySet


def at_risk() -> QuerySet[Wager]:
    """The wagers that count: not bets for the dealer, which are tips, nor dead hands."""
    wagers = Wager.objects.filter(round__status=Round.Status.FINISHED)
    return wagers.exclude(kind=FOR_DEALER).exclude(outcome="dead")


def with_up_card(wagers: QuerySet[Wager]) -> QuerySet[Any]:
    """Adds `up_card` for `edge_of`: the rank that was insured against, or nothing."""
    insured_against = Case(
        When(Q(kind=INSURANCE) | Q(line=EVEN_MONEY), then=Left("round__dealer_cards", 1)),
        default=Value(""),
    )
    return wagers.annotate(up_card=insured_against)


def edge_of(odds: Odds, kind: str, up_card: str) -> float:
    """The share of a wager's `first_stake` that the house expects to win."""
    if kind == MAIN:
        # Only even money gives it an up card, and that is insurance of half the bet.
        return odds.house_edge + (odds.insurance_edge / 2 if up_card else 0)
    if kind == INSURANCE:
        return odds.insurance_edge if up_card == "A" else odds.ten_insurance_edge or 0.0
    return odds.side_bets[kind].edge


def cards_between(
    since: datetime, until: datetime, tables: Collection[str] | None, player: Player | None = None
) -> RatingCardQuerySet:
    """The cards of those who sat down before `until`, and had not left before `since`."""
    has_cards = Exists(RatingCard.objects.filter(table=OuterRef("code")))
    rated = Table.objects.filter(within(tables, "code"), has_cards)
    whose = Q(player__in=player.records) & within(tables) if player else Q(table__in=rated)
    sat = Sitting.objects.filter(whose, started_at__lt=until).values("id")
    # Each half has its own index. Joined by OR, they would read every card.
    stayed = sat.filter(ended_at=None).union(sat.filter(ended_at__gte=since), all=True)
    return RatingCard.objects.filter(sitting__in=stayed)


def standing_cards(cards: RatingCardQuerySet) -> Iterator[tuple[RatingCard, int]]:
    """Each sitting's latest card, and the house's win on it, which is 0 until the player leaves."""
    bought = bought_by(cards.values("sitting"))
    latest = cards.select_related("sitting__player__merged_into").latest_by_sitting()
    return ((card, card.actual_win(bought[id_])) for id_, card in latest.items())
