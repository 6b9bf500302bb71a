"""What a player is worth, from every wager they made: each stake times its own edge.

At a rated table it is estimated: average bet x hours x the game's pace x its edge.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cache

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext_lazy

from tables.access.scope import within
from tables.blackjack.assessing.visit import Worth
from tables.blackjack.rules.settlement import MAIN
from tables.models import Casino, Player, RatingCard, RuleSet, Sitting, SittingWorth, Wager
from tables.models.rating_card import RatingCardQuerySet
from tables.pit.players.theory import at_risk, cards_between, edge_of, standing_cards, with_up_card
from tables.pit.players.time_played import shares_of_time, time_seated
from tables.play.stored_odds import cached_odds
from tables.players.people import People

ABOUT_WORTH = gettext_lazy(
    "Worth to the casino = theoretical win + cost of mistakes + timing and insurance. Timing is "
    "what the casino gained or lost, in finished shoes, by when the player raised and insured. "
    "“Lost beyond that” is what the player lost, less their worth."
)
_OTHERS_PLAY = gettext_lazy(
    "Worth also holds others' play: what the front's decisions, followed or declined, "
    "cost the player's bets behind."
)


@dataclass
class Rating:
    """One sitting, or all of one player's. Wins are the house's."""

    #: None for an unnamed player.
    player: Player | None
    sittings: list[Sitting] = field(default_factory=list)
    #: Less what the same person's other sittings at that table have counted.
    time: timedelta = timedelta()
    #: Main bets dealt to, in any place. A split hand is still one.
    hands: int = 0
    #: The original bets on those hands.
    bets: int = 0
    #: Side bets and insurance.
    side_bets: int = 0
    actual_win: int = 0
    theoretical_win: int = 0
    #: How many of the sittings were at rated tables, where every figure is an estimate.
    estimated: int = 0
    #: What the player's mistakes were expected to cost. None until a shoe has been assessed.
    mistakes: int | None = None
    #: What the play of the hands that they bet behind was expected to cost. It is None likewise.
    played_by_others: int | None = None
    #: What play adds to the theoretical win: those two, and their timing.
    adjustment: int = 0

    @property
    def timing(self) -> int | None:
        """What the house gained by when they raised and insured. A counter's is negative."""
        if self.mistakes is None or self.played_by_others is None:
            return None
        return self.adjustment - self.mistakes - self.played_by_others

    @property
    def players_result(self) -> int:
        return -self.actual_win

    @property
    def adjusted_win(self) -> int:
        return self.theoretical_win + self.adjustment

    @property
    def luck(self) -> int:
        """Screens say "Lost beyond that", since luck proper keeps timing."""
        return self.actual_win - self.adjusted_win

    @property
    def average_bet(self) -> int:
        return round(self.bets / self.hands) if self.hands else 0

    @property
    def minutes(self) -> int:
        return round(self.time / timedelta(minutes=1))


def ratings_by_sitting(
    first: date, last: date, tables: Collection[str] | None = None, player: Player | None = None
) -> list[Rating]:
    """A rating for each sitting, newest first. A rule set's first use takes a few seconds."""
    wagers = at_risk().filter(
        within(tables, "round__table_id"),
        Q(sitting__player__in=player.records) if player else Q(sitting__isnull=False),
        round__gaming_day__range=(first, last),
    )
    casino = Casino.current()
    span = casino.day_begins(first), casino.day_begins(last + timedelta(days=1))
    cards = cards_between(*span, tables, player)
    ratings, people = [*_rated(wagers, *span), *_estimated(cards, *span)], People(first, last)
    _allow_for_play(ratings, first, last, player)
    for rating in ratings:
        day = max(casino.gaming_day(rating.sittings[0].started_at), first)
        rating.player = player.person if player else people.on(day, rating.player)
    _count_time_once(ratings, *span)
    return sorted(ratings, key=lambda rating: -rating.sittings[0].id)


def ratings_between(
    first: date, last: date, tables: Collection[str] | None = None, player: Player | None = None
) -> list[Rating]:
    """A rating for each named player and each unnamed sitting, those worth most first."""
    people: dict[Player | int, list[Rating]] = {}
    for rating in ratings_by_sitting(first, last, tables, player):
        people.setdefault(rating.player or rating.sittings[0].id, []).append(rating)
    return sorted(map(combined, people.values()), key=lambda it: -it.adjusted_win)


def ratings_of_stays(sitting_ids: Collection[int]) -> dict[int, Rating]:
    """Each whole sitting's rating, whatever the gaming days. One with no play is left out."""
    always = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
    ratings = [
        *_rated(at_risk().filter(sitting__in=sitting_ids), *always),
        *_estimated(RatingCard.objects.filter(sitting__in=sitting_ids), *always),
    ]
    beside = [Rating(it.player, [it]) for it in _played_beside(ratings)]
    for rating in (*ratings, *beside):
        rating.player = rating.player and rating.player.person
    _count_time_once([*ratings, *beside], *always)
    return {rating.sittings[0].id: rating for rating in ratings}


def combined(ratings: list[Rating]) -> Rating:
    """One player's sittings, of which there is at least one, added up."""
    return Rating(
        ratings[0].player,
        [sitting for rating in ratings for sitting in rating.sittings],
        sum((rating.time for rating in ratings), timedelta()),
        sum(rating.hands for rating in ratings),
        sum(rating.bets for rating in ratings),
        sum(rating.side_bets for rating in ratings),
        sum(rating.actual_win for rating in ratings),
        sum(rating.theoretical_win for rating in ratings),
        sum(rating.estimated for rating in ratings),
        mistakes=_sum_known(rating.mistakes for rating in ratings),
        played_by_others=_sum_known(rating.played_by_others for rating in ratings),
        adjustment=sum(rating.adjustment for rating in ratings),
    )


def notes_on_others_play() -> list[str]:
    """Empty at a casino that has no bets behind, whose ratings leave that column out."""
    return [str(_OTHERS_PLAY)] if RuleSet.any_allows_bets_behind() else []


def _sum_known(amounts: Iterable[int | None]) -> int | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known) if known else None


def _estimated(cards: RatingCardQuerySet, since: datetime, until: datetime) -> Iterable[Rating]:
    """Ratings from rated tables. An actual win belongs to the day on which the player left."""
    for card, win in standing_cards(cards):
        sitting, time = card.sitting, time_seated(card.sitting, since, until)
        hands = max(round(card.rounds_in(time)), 1)
        rating = Rating(sitting.player, [sitting], time, hands, hands * card.average_bet)
        rating.theoretical_win, rating.estimated = card.theoretical_win(time), 1
        if sitting.ended_at and sitting.ended_at < until:
            rating.actual_win = win
        yield rating


def _played_beside(ratings: list[Rating]) -> Iterable[Sitting]:
    """Other sittings with play that may share these people's time."""
    named = [rating.sittings[0] for rating in ratings if rating.player]
    if not named:
        return ()
    others = Sitting.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=min(it.started_at for it in named)),
        Exists(at_risk().filter(sitting=OuterRef("id"))),
        player__in=Player.objects.records_of({it.player_id or 0 for it in named}),
        table__in={it.table_id for it in named},
    )
    return others.exclude(id__in=[it.id for it in named]).select_related("player__merged_into")


def _count_time_once(ratings: list[Rating], since: datetime, until: datetime) -> None:
    """An estimate keeps the time that it was worked out from."""
    together: dict[tuple[int, str], dict[int, Rating]] = defaultdict(dict)
    for rating in ratings:
        if rating.player and not rating.estimated:
            (sitting,) = rating.sittings
            together[rating.player.id, sitting.table_id][sitting.id] = rating
    for own in together.values():
        if len(own) > 1:
            for id_, time in shares_of_time((it.sittings[0] for it in own.values()), since, until):
                own[id_].time = time


def _rated(wagers: QuerySet[Wager], since: datetime, until: datetime) -> Iterable[Rating]:
    odds_of = cache(lambda rule_set_id: cached_odds(RuleSet.objects.get(id=rule_set_id)))
    groups = with_up_card(wagers).values_list("sitting_id", "round__rule_set_id", "kind", "up_card")
    sums = list(
        groups.annotate(
            hands=Count("id", filter=Q(kind=MAIN, hand_number=1)),
            staked=Sum("first_stake"),
            gained=Sum("net"),
        )
    )
    sittings = Sitting.with_players({row[0] for row in sums})
    ratings = {id_: Rating(each.player, [each]) for id_, each in sittings.items()}
    theoretical = dict.fromkeys(ratings, 0.0)
    for sitting_id, rule_set_id, kind, up_card, hands, staked, gained in sums:
        rating = ratings[sitting_id]
        rating.hands += hands
        rating.bets += int(staked) * (kind == MAIN)
        rating.side_bets += int(staked) * (kind != MAIN)
        rating.actual_win -= int(gained)
        theoretical[sitting_id] += int(staked) * edge_of(odds_of(rule_set_id), kind, up_card)
    for id_, rating in ratings.items():
        rating.time = time_seated(sittings[id_], since, until)
        rating.theoretical_win = round(theoretical[id_])
    return ratings.values()


def _allow_for_play(ratings: list[Rating], first: date, last: date, player: Player | None) -> None:
    by_sitting = {rating.sittings[0].id: rating for rating in ratings}
    rows = SittingWorth.objects.filter(
        Q(sitting__player__in=player.records) if player else Q(), gaming_day__range=(first, last)
    )
    groups = rows.values_list("sitting", "visit__assessment__flags")
    for sitting_id, flags, *sums in groups.annotate(*map(Sum, SittingWorth.FIGURES)):
        if rating := by_sitting.get(sitting_id):
            worth = Worth(**dict(zip(SittingWorth.FIGURES, sums, strict=True)))
            rating.mistakes = (rating.mistakes or 0) + round(worth.mistakes)
            rating.played_by_others = (rating.played_by_others or 0) + round(worth.played_by_others)
            # The theoretical win has the insurance already, at its usual edge.
            rating.adjustment += round(worth.expected_loss(flags.split()) - worth.usual_insurance)
