"""What sittings have bought and lost, by gaming day. Each function reads many sittings at once."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import (
    Case,
    DateField,
    DateTimeField,
    F,
    OuterRef,
    Q,
    Subquery,
    Sum,
    Value,
    When,
)
from django.db.models.functions import Coalesce

from tables.blackjack.rules.settlement import FOR_DEALER
from tables.log.backdating import Misdated, misdated_spans
from tables.models import Casino, LedgerEntry, RatingCard, Round, Sitting, Wager
from tables.models.clock import trusted_now
from tables.models.ledger import Account, standing_buy_ins
from tables.players.cash_calendar import CashCalendar
from tables.players.rated_loss import buy_ins_in_turn, estimated_losses

#: A sitting's id, and a gaming day.
SittingDay = tuple[int, date]


@dataclass
class Play:
    #: On wagers that are decided. A win makes it negative.
    lost: int = 0
    #: Stakes that are undecided, and bets that are down for the next round.
    at_risk: int = 0
    is_estimate: bool = False
    #: On the wagers that `lost` counts, less those that were void or dead.
    staked: int = 0


def buy_ins_of(ids: Collection[int], first: date, last: date) -> list[tuple[date, LedgerEntry]]:
    """A balance that was moved from another table is no buy-in."""
    entries = LedgerEntry.objects.filter(standing_buy_ins(), sitting__in=ids)
    return CashCalendar().between(first, last, entries)


def play_of(sittings: Collection[Sitting]) -> dict[SittingDay, Play]:
    """A wager counts on its round's day, and a rated sitting on the day that it ends."""
    casino, now = Casino.current(), trusted_now()
    today, plays = casino.gaming_day(now), defaultdict[SittingDay, Play](Play)
    for sitting_id, day, lost, at_risk, staked in _wagered(sittings):
        play = plays[sitting_id, day or today]
        play.lost += lost
        play.at_risk += at_risk
        play.staked += staked
    for sitting, play in _estimated(sittings, now):
        plays[sitting.id, casino.gaming_day(sitting.spell(now)[1])] = play
    return dict(plays)


def _wagered(sittings: Collection[Sitting]) -> Iterator[tuple[int, date | None, int, int, int]]:
    """It is one statement, since a deal elsewhere turns bets that are down into wagers."""
    spans = {span: ids for span in misdated_spans() if (ids := _seated_during(span, sittings))}
    misdated = [
        When(sitting__in=ids, round__started_at__range=span[:2], then=F("round__started_at"))
        for span, ids in spans.items()
    ]
    wagers = (
        Wager.objects.filter(sitting__in=[it.id for it in sittings])
        .exclude(kind=FOR_DEALER)
        .annotate(day=F("round__gaming_day"), shown=Case(*misdated, output_field=DateTimeField()))
        .values_list("sitting", "day", "shown")
        .annotate(
            lost=-Sum("net", filter=~Q(outcome=""), default=0),
            at_risk=Sum("stake", filter=Q(outcome=""), default=0),
            staked=Sum("stake", filter=~Q(outcome__in=("", "void", "dead")), default=0),
        )
    )
    latest = Round.objects.filter(table=OuterRef("table")).order_by("-number").values("number")
    dealt = Sitting.objects.filter(id=OuterRef("sitting")).values(last=Subquery(latest[:1]))
    bets_down = (
        LedgerEntry.objects.filter(
            sitting__in=[it.id for it in sittings if not it.ended_at],
            round_number__gt=Coalesce(Subquery(dealt), 0),
        )
        .annotate(day=Value(None, DateField()), shown=Value(None, DateTimeField()))
        .values_list("sitting", "day", "shown")
        .annotate(
            lost=Value(0),
            at_risk=Sum("amount", filter=Q(destination=Account.FELT), default=0)
            - Sum("amount", filter=Q(source=Account.FELT), default=0),
            staked=Value(0),
        )
    )
    for sitting_id, day, shown, lost, at_risk, staked in wagers.union(bets_down, all=True):
        true_day = _true_day(shown, spans) if shown else day
        yield sitting_id, true_day, int(lost), int(at_risk), int(staked)


def _seated_during(span: Misdated, sittings: Collection[Sitting]) -> list[int]:
    since, until, now = span.since + span.behind, span.until + span.behind, trusted_now()
    return [it.id for it in sittings if it.spell(now)[0] <= until and since <= it.spell(now)[1]]


def _true_day(shown: datetime, spans: Collection[Misdated]) -> date:
    behind = next(span.behind for span in spans if span.since <= shown <= span.until)
    return Casino.current().gaming_day(shown + behind)


def _estimated(sittings: Collection[Sitting], now: datetime) -> Iterator[tuple[Sitting, Play]]:
    """A limit errs towards stopping play, so even a prompt second buy-in means a loss."""
    by_id = {it.id: it for it in sittings}
    cards = RatingCard.objects.filter(sitting__in=by_id).latest_by_sitting()
    buy_ins = buy_ins_in_turn(cards) if cards else {}
    for id_, card in cards.items():
        start, end = spell = by_id[id_].spell(now)
        lost = sum(amount for _at, amount in estimated_losses(card, buy_ins[id_], spell))
        if card.chips_out is None:
            lost = max(lost, card.theoretical_win(end - start))
        staked = card.average_bet * max(round(card.rounds_in(end - start)), 1)
        yield by_id[id_], Play(lost, is_estimate=True, staked=staked)
