"""Bet sensors: they place the bets, watch them through the round, and check the payments."""

from tables.machine.sensed import spot_name
from tables.machine.sensing.bets import close_bets, note_keying, rule_on_timing
from tables.machine.sensing.following import follow, remarks, take_sensed
from tables.machine.sensing.paying import end_regardless, mispay_remarks, mispays, press_paid
from tables.machine.sensing.spots import check_is_no_second_paid, dead_spots, stop_waiting
