import pytest

from tables.jobs import child_process
from tables.models import RuleSet, StoredOdds
from tables.play import stored_odds
from tables.play.stored_odds import cached_odds, known_odds


def test_odds_are_worked_out_once_and_kept_for_every_process(db, monkeypatch):
    rule_set = RuleSet(name="House", game="free_bet")
    assert known_odds(rule_set) is None
    odds = cached_odds(rule_set)
    assert odds.side_bets["any_pair"].returns == pytest.approx(12 * 23 / 311)

    stored_odds._ask_a_child.cache_clear()
    monkeypatch.delattr(child_process, "call")
    renamed = RuleSet(name="Other", game="free_bet", options={"names": {"any_pair": "Twins"}})
    assert cached_odds(renamed) == odds
    assert known_odds(RuleSet(game="free_bet", options={"decks": 8})) is None


def test_figures_that_were_altered_in_the_database_are_worked_out_again(db):
    rule_set = RuleSet(game="classic")
    true_odds = cached_odds(rule_set)
    row = StoredOdds.objects.get()
    assert '"house_edge":' in row.figures
    StoredOdds.objects.update(figures=row.figures.replace('"house_edge":', '"house_edge":-', 1))
    assert known_odds(rule_set) is None
    assert cached_odds(rule_set) == known_odds(rule_set) == true_odds
