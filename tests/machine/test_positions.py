from unittest.mock import patch

from msgspec.structs import replace

from tables.blackjack.rules import script
from tests.machine.machine_table import MachineTable


def test_remembered_positions_are_those_of_a_fresh_replay_through_an_undo():
    table = MachineTable("classic")
    table.bet(1)
    table.bet(2)
    for step in "8S 5D 6C 8H 6D TC split 3C undo hit stand double 9H next".split():
        table.deal(step)
        assert table.state.positions() == replace(table.state).positions()


def test_a_card_adds_to_the_positions_with_no_replay(free_bet):
    free_bet.bet(1)
    free_bet.deal("2S 6C 3H hit")
    free_bet.state.positions()
    free_bet.deal("4D")
    with patch.object(script, "deal_card", wraps=script.deal_card) as dealing:
        assert free_bet.state.positions()[-1].cards_used == 4
    assert dealing.call_count <= 1
