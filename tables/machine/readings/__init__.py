"""What a table's agent reports: cards, buttons, and whether its devices are there."""

from tables.machine.readings.backlog import (
    is_held_up,
    is_incomplete,
    pass_over_key,
    release,
    remember_keyed,
)
from tables.machine.readings.scans import may_repeat_a_hidden_card
from tables.machine.readings.taking import deal_waiting, link, report_devices, take_reading
