"""The parts of a table's state. None is ever changed in place: a step makes new ones."""

from tables.machine.facts.amendments import *
from tables.machine.facts.basics import *
from tables.machine.facts.cards import *
from tables.machine.facts.hardware import *
from tables.machine.facts.rounds import *
from tables.machine.facts.sittings import *
from tables.machine.facts.terms import *
