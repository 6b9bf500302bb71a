"""Nothing that can really happen at a table is taken for tampering."""

from random import Random

import msgspec
import pytest
from tests.play.test_any_shift import Shift

from tables.audit.proof.offline.walk import Trail
from tables.audit.proof.verify import verify
from tables.models import RuleSet
from tables.shell.actor import SYSTEM
from tables.shell.change import changing
from tables.shell.setup import close_table, configure
from tests.audit.proof.tampering import LOSS
from tests.dealt_table import DealtTable

STEPS = 150


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["chip", "credit"])
@pytest.mark.parametrize("game", ["free_bet", "classic"])
def test_a_shift_full_of_slips_verifies_at_every_step(game, kind):
    table = DealtTable(game, kind=kind)
    shift = Shift(table, Random(f"{game} {kind}"))
    trail = Trail(log="T1")
    for step in range(STEPS):
        shift.slip() if shift.chance.random() < 0.25 else shift.sensible_step()
        if step % 10 == 0:
            # As the nightly check does, it goes on from a stored trail.
            trail = msgspec.json.decode(msgspec.json.encode(trail), type=Trail)
            assert verify(trail).fault is None
    afresh = verify(Trail(log="T1"))
    assert afresh.fault is None
    assert afresh.rounds >= 1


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
