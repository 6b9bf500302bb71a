"""One step in the making: a draft of the table, and the events so far."""

from collections import Counter
from typing import Any, NamedTuple

from msgspec.structs import replace

from tables.blackjack.rules.record import Flag
from tables.blackjack.rules.settlement import net_by_slot
from tables.blackjack.rules.slots import Slot
from tables.core.event import Event
from tables.core.message import Sentence, Value
from tables.core.refusal import Refusal
from tables.machine.events import Refused
from tables.machine.facts import Drawn, Edited, Milestone, Moment, Person, Place, Undoable
from tables.machine.inputs import Input
from tables.machine.state import TableState

UNDO_DEPTH = 20


class Malformed(Refusal):
    status = 400


class Forbidden(Refusal):
    status = 403


class Blameless(Refusal):
    """A refusal that is no breach of the rules, such as a key for a moment that has passed."""


def refused(action: str, refusal: Refusal) -> Refused:
    return Refused(action, refusal.message, refusal.status, isinstance(refusal, Blameless))


def acting(table: TableState, sender: Person, role: str) -> Person:
    """A table's console and buttons act for whoever has tapped in, however they were signed in."""
    return table.dealer if table.dealer and role in ("dealer", "agent") else sender


class Logged(NamedTuple):
    number: int
    round: int
    by: Person
    role: str
    event: Event


class Assessment(NamedTuple):
    """What an amendment comes to. Its authority, its request and its preview all read this."""

    changes: tuple[Edited, ...]
    #: A table with the amended round on it, dealt on as if nothing halted play.
    table: TableState
    #: Where each bet went that moved up. One that was dropped counts as going to the back.
    new_slots: dict[Slot, Slot] = {}

    def slot_before(self, slot: Slot) -> Slot:
        return next((old for old, new in self.new_slots.items() if new == slot), slot)

    def nets_as_they_lay(self) -> Counter[Slot]:
        nets = net_by_slot(self.table.wagers)
        return Counter({self.slot_before(slot): net for slot, net in nets.items()})


class Move:
    def __init__(self, table: TableState, input_: Input) -> None:
        self.table, self.input, self.now = table.draft(), input_, input_.at
        self.by, self.role = acting(table, input_.by, input_.role), input_.role
        #: When it was pressed or read, which may be well before it arrived.
        self.moment = Moment(input_.at)
        #: No card that came from this time on was on the screen when the key went down.
        self.unseen_from = float("inf")
        self.logged: list[Logged] = []
        self.changes_game = self.has_amended = False
        #: An amendment of the round in play has moved these bets up.
        self.new_slots: dict[Slot, Slot] = {}
        #: The outcome of the `correct` or `void` that this step carried out or asked for.
        self.assessment: Assessment | None = None

    @property
    def next_number(self) -> int:
        return self.input.number + len(self.logged)

    @property
    def signed_in(self) -> Person | None:
        """The sender, if that is a member of staff who is acting for somebody else."""
        sender = self.input.by
        return sender if sender.staff_id and sender.identity != self.by.identity else None

    def is_inside_the_guard(self, card: Drawn) -> bool:
        """How long a key waited is only its sender's word, so this goes by when it arrived."""
        came = Moment(card.scanned_at or card.keyed_at, card.read_at)
        return Moment(self.now, self.moment.agent).is_within(self.table.settings.late_key_ms, came)

    def log_change(self, event: Event, round_: int | None = None) -> int:
        """Records a change to the game, and returns its number."""
        self.changes_game = True
        return self.log(event, round_)

    def log(self, event: Event, round_: int | None = None) -> int:
        """Records something that leaves `seq` as it was."""
        number = self.next_number
        self.logged.append(
            Logged(number, round_ or self.table.round_number, self.by, self.role, event)
        )
        return number

    def fork(self) -> "Move":
        """A copy to try something on."""
        fork = Move.__new__(Move)
        fork.__dict__.update(self.__dict__, table=self.table.draft(), logged=list(self.logged))
        return fork

    def adopt(self, fork: "Move") -> None:
        for name in TableState.__struct_fields__:
            setattr(self.table, name, getattr(fork.table, name))
        self.table.__dict__.update(fork.table.__dict__)
        self.__dict__.update(fork.__dict__, table=self.table)

    def set_notice(self, sentence: Sentence, /, **values: Value) -> None:
        self.table.notice = sentence(**values)

    def set_round(self, **changes: Any) -> None:
        if self.table.round:
            self.table.round = replace(self.table.round, **changes)

    def set_shoe(self, **changes: Any) -> None:
        if self.table.shoe:
            self.table.shoe = replace(self.table.shoe, **changes)

    def set_hardware(self, **changes: Any) -> None:
        self.table.hardware = replace(self.table.hardware, **changes)

    def set_sensing(self, **changes: Any) -> None:
        self.table.sensing = replace(self.table.sensing, **changes)

    def set_sitting(self, id_: int, **changes: Any) -> None:
        sittings = self.table.sittings
        self.table.sittings = sittings | {id_: replace(sittings[id_], **changes)}

    def set_card(self, card: Drawn, **changes: Any) -> None:
        self.swap_card(card, replace(card, **changes))

    def swap_card(self, old: Drawn, new: Drawn) -> None:
        self.table.cards = tuple([new if each is old else each for each in self.table.cards])

    def put_card(self, card: Drawn, place: Place, **changes: Any) -> None:
        """The one way that a card moves. It comes last in its new place."""
        others = [each for each in self.table.cards if each is not card]
        self.table.cards = (*others, replace(card, place=place, **changes))

    def flag(self, flag: Flag) -> None:
        if (round_ := self.table.round) and flag not in round_.flags:
            self.set_round(flags=(*round_.flags, flag))

    def reach(self, milestone: Milestone) -> None:
        if (round_ := self.table.round) and milestone not in round_.passed:
            self.set_round(passed=round_.passed | {milestone})

    def remember(self, done: Undoable) -> None:
        earlier = self.table.undoable
        own = [each for each in earlier if each.owner == done.owner]
        oldest = own[0] if len(own) >= UNDO_DEPTH else None
        self.table.undoable = (*[each for each in earlier if each is not oldest], done)
