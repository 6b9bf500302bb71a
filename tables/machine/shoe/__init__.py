"""The shoe: each card that leaves it, burns and shuffles, and cards that cannot be."""

from tables.machine.shoe.drawing import burn, burn_held, draw, show, wanted_card
from tables.machine.shoe.faults import fault_in, watch_for_faults
from tables.machine.shoe.shuffling import count_spent, cut_card, end_shoe, ready_shoe, shuffle
