"""Players' decisions, the dealer's peek, and a seat's timer."""

from tables.machine.deciding.decisions import decide, open_decisions, take_decision, tick
from tables.machine.deciding.overtaking import Overtaken, overtaking
from tables.machine.deciding.peeking import take_peek
from tables.machine.deciding.unused_keys import take_unused_keys
