"""Switching an open chip table to rated play and back, with a count of its tray each time.

Each player goes on in a new sitting, so that every sitting is wholly dealt or wholly rated. Their
time, cash and limits follow the person, as they do from table to table.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count as Tally
from django.db.models import Q, Sum
from django.utils.translation import gettext_noop as _

from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.slots import Slot, box_and_place
from tables.cage import counts, periods
from tables.cage.chips import Chips
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Why
from tables.machine.inputs import Rename, Switch
from tables.models import Count, LockedDay, RatingCard, Sitting, Staff
from tables.pit.players import rating_cards
from tables.pit.players.rating_terms import edge_for_ratings, pace_of
from tables.pit.players.theory import at_risk
from tables.play.store.change import Change
from tables.play.store.lookups import new_sitting
from tables.play.store.paperwork import days_of
from tables.play.store.snapshot import Snapshot
from tables.players.limits.standing import may_have_limits
from tables.players.records import add_mover


class Playing(NamedTuple):
    """What is known of somebody at the table."""

    #: None for somebody who is known only by their bets.
    sitting: Sitting | None
    average_bet: int
    #: What their buy-ins and results suggest that they hold. None if nothing does.
    chips: int | None


def players_at(snapshot: Snapshot) -> dict[Slot, Playing]:
    """By home slot, in order."""
    state, ids = snapshot.state, list(snapshot.state.sittings)
    if state.is_rated:
        cards = RatingCard.objects.filter(sitting__in=ids).latest_by_sitting()
        rated = {id_: card.average_bet for id_, card in cards.items()}
        least = state.settings.min_bet
        return {it.home: Playing(it, rated.get(it.id, least), None) for it in snapshot.sittings}
    # Somebody who played the last round may not have put down their next bet yet.
    bets = [*(bet for bet, owner in state.last_bets.values() if not owner), *state.bets.values()]
    found = {
        bet.player_slot: Playing(None, bet.amount, None) for bet in bets if not state.bettor_of(bet)
    }
    sums = at_risk().filter(sitting__in=ids).values_list("sitting").annotate(
        staked=Sum("first_stake", filter=Q(kind=MAIN), default=0),
        rounds=Tally("round", distinct=True),
        won=Sum("net"),
    )  # fmt: skip
    played = {id_: (int(staked) // rounds, int(won)) for id_, staked, rounds, won in sums}
    bought, chip = periods.bought_by(ids), state.settings.smallest_chip
    for it in snapshot.sittings:
        average, won = played.get(it.id, (0, 0))
        average = max(round(average / chip) * chip, state.settings.min_bet)
        # The record has nothing of the chips that somebody brought, or held at a switch back.
        held = bought[it.id] + won
        found[it.home] = Playing(it, average, held if bought[it.id] and held >= 0 else None)
    return {slot: found[slot] for slot in sorted(found, key=box_and_place)}


def rule_set_for_ratings(snapshot: Snapshot) -> int | None:
    """A change of rules that waits for the bets to be played takes effect with the switch."""
    return (snapshot.state.next_terms or snapshot.state).settings.rule_set_id


def check_may_go_to_rated(snapshot: Snapshot) -> None:
    state = snapshot.state
    if state.settings.kind != "chip":
        raise Refusal(_("Only a chip table can be switched to rated play."))
    if state.settings.is_switched:
        raise Refusal(_("The table is on rated play already."))
    if not state.is_open:
        raise Refusal(Why.CLOSED)
    if state.round:
        raise Refusal(_("A round is open. Finish or void it first."))
    if state.halt or state.fault:
        raise Refusal(_("The table is halted. Let play go on first."))
    if state.request:
        raise Refusal(_("A request waits for approval. Have it approved or declined first."))


def check_may_go_to_dealt(snapshot: Snapshot) -> None:
    if not snapshot.table.is_switched:
        raise Refusal(_("The table is not on rated play."))


def to_rated(
    change: Change,
    chips: Chips,
    dealer: Staff,
    reason: str,
    holdings: Mapping[Slot, int],
    note: str = "",
) -> Count:
    """`holdings` are the chips in front of each player. The count finds any earlier variance."""
    check_may_go_to_rated(change)
    if not reason.strip():
        raise Refusal(Why.GIVE_A_REASON)
    playing = players_at(change)
    count = counts.spot_count(change, chips, dealer, note)
    rating = edge_for_ratings(rule_set_for_ratings(change)), pace_of(change.table.code)
    sittings = _next_sittings(change, playing)
    ids = {slot: it.id for slot, it in sittings.items()}
    change.feed(Switch(True, ids, dealer.name, reason, *rating))
    most = change.table.max_bet * rating_cards.MOST_PLACES
    for slot, sitting in sittings.items():
        average = min(playing[slot].average_bet, most)
        rating_cards.rate(change, sitting, average_bet=average, chips_in=holdings[slot])
    return count


def to_dealt(
    change: Change, chips: Chips, dealer: Staff, holdings: Mapping[Slot, int], note: str = ""
) -> Count:
    """`holdings` end each rating. Until the count is accepted, nothing is booked."""
    check_may_go_to_dealt(change)
    playing = players_at(change)
    bought = periods.bought_by(list(change.state.sittings))
    cards = RatingCard.objects.filter(sitting__in=change.state.sittings).latest_by_sitting()
    brought = sum(card.chips_in for card in cards.values())
    won = brought + bought.total() - sum(holdings[slot] for slot in playing)
    count = counts.spot_count(change, chips, dealer, note, won_from_seated=won)
    for sitting in change.sittings:
        figures = {"average_bet": playing[sitting.home].average_bet}
        rating_cards.rate(change, sitting, chips_out=holdings[sitting.home], **figures)
    ids = {slot: it.id for slot, it in _next_sittings(change, playing).items()}
    change.feed(Switch(False, ids, dealer.name))
    return count


def _next_sittings(change: Change, playing: Mapping[Slot, Playing]) -> dict[Slot, Sitting]:
    sittings = {}
    for slot, (old, *_figures) in playing.items():
        player = old.player if old else None
        if old and _needs_a_record(change, old):
            player = add_mover(change.actor, Phrase.SAT_AT(table=old.table_id, box=old.seat_label))
            change.feed(Rename(old.id, player.id))
        if old:
            # A seat holds one sitting at a time. The switch itself logs this one's end.
            Sitting.objects.filter(id=old.id).update(ended_at=change.now)
        new = sittings[slot] = new_sitting(change, *box_and_place(slot), player)
        if old and old.language and not player:
            new.language = old.language
            new.save(update_fields=["language"])
    return sittings


def _needs_a_record(change: Change, sitting: Sitting) -> bool:
    """Whether an unnamed player has a cash total or a limit, which a new sitting would restart.

    A locked day's figures keep them unnamed.
    """
    if sitting.player or not (sitting.entries.exists() or may_have_limits([None])):
        return False
    return not LockedDay.objects.filter(day__in=days_of(change, sitting)).exists()
