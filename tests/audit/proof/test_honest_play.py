"""Nothing that can really happen at a table is taken for tampering."""

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.core.actor import SYSTEM
from tables.models import RuleSet
from tables.play.store.change import changing
from tables.play.store.setup import close_table, configure
from tests.audit.proof.tampering import LOSS


def test_changes_of_rules_and_a_closing_are_no_fault(free_bet):
    def change_rules(**options):
        rule_set = RuleSet.objects.create(name=str(options), game="free_bet", options=options)
        with changing("T1", SYSTEM) as change:
            configure(change, rule_set_id=rule_set.id)

    def close():
        with changing("T1", SYSTEM) as change:
            close_table(change)

    for step in [
        lambda: free_bet.round(LOSS),
        lambda: free_bet.deal("2C"),
        lambda: change_rules(decks=8),
        lambda: free_bet.deal("shuffle 3C"),
        lambda: change_rules(continuous_shuffler=True),
        lambda: free_bet.round(LOSS),
        lambda: change_rules(free_double_totals=[10, 11], paytables={}),
        lambda: free_bet.round(LOSS),
        close,
        lambda: change_rules(decks=4),
    ]:
        step()
        assert verify(Trail(log="T1")).fault is None


def test_a_card_that_the_pit_added_and_the_dealer_burned_raises_no_alarm(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 9D QH stand 8C call")
    edits = [{"edit": "card", "action": "insert", "index": 4, "card": "7H"}]
    free_bet.send("correct", free_bet.pit, edits=edits, reason="Missed")
    free_bet.deal("next next shuffle")
    assert verify(Trail(log="T1")).fault is None
