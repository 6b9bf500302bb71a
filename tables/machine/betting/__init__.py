"""Bets before the deal, and insurance."""

from tables.machine.betting.bets import (
    bets_of,
    choose_side_bets,
    clear_bets,
    drop_side_bets_not_offered,
    follow,
    last_bets_of,
    place_bet,
    put_back_bets,
    ready,
    rebet,
)
from tables.machine.betting.insurance import close_insurance, insure
