"""Every kind of event that a log has ever held: the machine's, and those defined here."""

from tables.log.events.access import *
from tables.log.events.books import *
from tables.log.events.office import *
from tables.log.events.players import *
from tables.log.events.upkeep import *
from tables.machine.events import *
