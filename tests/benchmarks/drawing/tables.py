"""Run in the casino's own shell, to give its tables a case's rules."""

from unittest.mock import patch

from tables.core.actor import SYSTEM
from tables.models import Table
from tables.play.store import terms
from tables.play.store.change import changing
from tables.play.store.setup import configure
from tests.benchmarks.drawing.cases import CASES
from tests.benchmarks.latency.rig import NO_GUARDS
from tests.dealt_table import add_rule_set, close_table, open_table


def set_up(wanted):
    """`wanted` has a table's code, its case and its kind, for each table."""
    for code, name, kind in wanted:
        rule_set = add_rule_set(f"{code} rules", CASES[name].game, CASES[name].options)
        table = Table.objects.get(code=code)
        # Working out the odds would take seconds, and no screen here shows them.
        with patch.object(terms, "players_gains", lambda _: {}), changing(code, SYSTEM) as change:
            close_table(change)
            configure(change, rule_set_id=rule_set.id, kind=kind, **NO_GUARDS)
            open_table(change, table.tray, table.dealer)
