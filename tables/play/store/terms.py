"""A table's terms are its rule set, smallest chip and limits.

Terms under which a player gains wait for a second person. An open table keeps its old terms
meanwhile. A closed one takes the new terms, and cannot open.
"""

from typing import Any

from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from tables.blackjack.odds.rounding import players_gain
from tables.blackjack.rules.settlement import MAIN
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.core.sentences import News
from tables.log.events import TermsProposed
from tables.machine.facts import Settings
from tables.models import Alert, RuleSet, TermsProposal
from tables.play.store.change import Change
from tables.play.stored_odds import cached_odds

TERMS = ("rule_set_id", "smallest_chip", "min_bet", "max_bet", "min_side_bet", "max_side_bet")


def terms_in(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in TERMS}


def work_out_odds(rule_set_id: int | None) -> None:
    """Call it before a table is locked to take this rule set, since it can take seconds."""
    if rule_set_id:
        cached_odds(RuleSet.objects.get(id=rule_set_id))


def wagers_favouring_the_player(rule_set: RuleSet) -> tuple[str, ...]:
    """The wagers that favour the player, counting the house's own odds at their worst rounding."""
    rules, odds = rule_set.rules, cached_odds(rule_set)
    by_rounding = [
        id_
        for id_, figures in odds.side_bets.items()
        if figures.chips_that_gain_by_rounding and not rules.round_down
        if id_ not in LIBRARY or rules.paytables[id_] != LIBRARY[id_].usual_odds
    ]
    return (*odds.favours_player, *by_rounding)


def players_gains(settings: Settings) -> dict[str, float]:
    """The wagers on which a player gains, each with the most that a box gains in a round."""
    if settings.rule_set_id is None:
        return {}
    return players_gains_under(RuleSet.objects.get(id=settings.rule_set_id), settings)


def players_gains_under(rule_set: RuleSet, settings: Settings) -> dict[str, float]:
    """The same for a rule set that need not be saved yet."""
    rules = replace(rule_set.rules, smallest_chip=settings.smallest_chip)
    usual = settings.min_side_bet, settings.max_side_bet
    limits = {MAIN: (settings.min_bet, settings.max_bet)} | {
        side_bet: rules.side_bet_limits.get(side_bet, usual) for side_bet in rules.paytables
    }
    odds = cached_odds(rule_set)
    gains = {wager: players_gain(*limits[wager], wager, rules, odds) for wager in limits}
    return {wager: gain * rules.bets_per_box for wager, gain in gains.items() if gain}


def gives_more(gains: dict[str, float], allowed: dict[str, float]) -> bool:
    return any(gain > allowed.get(wager, 0) for wager, gain in gains.items())


def vet(change: Change, new: Settings, old: Settings | None = None, *kept_minimums: int) -> bool:
    """Ask for a second person if `new` gives a player more than `old` did. True if it asked."""
    table, actor = change.table, change.actor
    is_the_demos_own = table.is_practice and actor == SYSTEM
    if is_the_demos_own or table.is_retired or (old and terms_in(old) == terms_in(new)):
        return False
    waiting = withdraw(change)
    gains = players_gains(replace(new, min_bet=min([new.min_bet, *kept_minimums])))
    allowed = {}
    if gains and old and not (waiting and waiting.terms == terms_in(old)):
        allowed = players_gains(old)
    if not gives_more(gains, allowed):
        return False
    proposal = TermsProposal.objects.create(
        table=table, terms=terms_in(new), asked_by_id=actor.staff_id, asked_as=actor.name
    )
    change.log(TermsProposed(after=proposal.terms, favours_player=tuple(gains)))
    link = f"/office/tables/{table.code}/terms/{proposal.id}"
    message = News.TERMS_PROPOSED(name=actor.name)
    Alert.raise_once(Alert.Kind.SECOND_PERSON, table.code, "terms", message, link)
    return True


def withdraw(change: Change) -> TermsProposal | None:
    """Drop the table's proposal, and return it."""
    if waiting := TermsProposal.objects.filter(table=change.table).first():
        waiting.delete()
        Alert.close(Alert.Kind.SECOND_PERSON, change.table.code, "terms", change.actor.name)
    return waiting


def check_approved(change: Change) -> None:
    waiting = TermsProposal.objects.filter(table=change.table).first()
    if waiting and waiting.terms == terms_in(change.state.settings):
        sentence = _(
            "These rules, chips and limits favour the player. Before the table opens, "
            "a second person approves them, from its alert or the office's list of tables."
        )
        raise Refusal(sentence)
