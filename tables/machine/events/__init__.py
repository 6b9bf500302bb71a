"""The events that a step logs. Those of the books and the office are in `tables.log.events`."""

from tables.machine.events.cards import *
from tables.machine.events.devices import *
from tables.machine.events.people import *
from tables.machine.events.rounds import *
from tables.machine.events.sensors import *
from tables.machine.events.table_control import *
