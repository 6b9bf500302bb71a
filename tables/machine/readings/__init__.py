"""What a table's agent reports: cards, buttons, and whether its devices are there."""

from tables.machine.readings.backlog import is_incomplete, release, remember_keyed
from tables.machine.readings.taking import deal_waiting, link, report_devices, take_reading
