"""What every kind of logged event has. A kind is one class, and its decorator registers it.

A kind's name and fields are stored in the log, so they are never renamed or removed.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Struct

from tables.core.message import Sentence

#: The hash that comes before a log's first event.
FIRST_HEAD = "0" * 64

#: The layout of the "Everything logged" report that lists an event.
Journal = Literal["play", "floor", "office"]
ExceptionTopic = Literal[
    "voids", "corrections", "keyed", "sensors", "overrides", "players", "changes"
]
#: The layout of the exceptions or access report that lists an event too.
Topic = ExceptionTopic | Literal["refusals", "access", "sign_ins"]

# A field's annotation says how a sentence shows it. See `tables.wording.events`.
Amount = Annotated[int, "amount"]
Face = Annotated[str | None, "card"]
Keyword = Annotated[str, "keyword"]

#: Values of settings, by their names.
Settings = dict[str, Any]


class Event(Struct, frozen=True):
    """Reports read the properties here. A kind supplies one by a field of the same name."""

    kind_name: ClassVar[str]
    #: Its placeholders name fields, or what `values` adds. An alert can quote only a `Sentence`.
    sentence: ClassVar[Sentence | str]
    journal: ClassVar[Journal]
    topic: ClassVar[Topic | None]
    #: Routine events are the bulk of a log. They lose their own rows when they are packed.
    is_routine: ClassVar[bool]

    def wording(self) -> Sentence | str:
        """The sentence for this very event, where its kind has several."""
        return self.sentence

    def values(self, rules: Any) -> dict[str, object]:
        """Further values for the sentence. `rules` are its round's, if they are known."""
        return {}

    @property
    def is_exception(self) -> bool:
        """Whether the exceptions report lists this very event, given that its kind is listed."""
        return True

    @property
    def is_private(self) -> bool:
        """Whether it could help to find people who lose. Only an auditor's reports list it."""
        return False

    @property
    def is_about_a_round(self) -> bool:
        return self.journal == "play" or self.topic in ("corrections", "keyed", "sensors")

    @property
    def reason(self) -> object:
        return ""

    @property
    def asked_by(self) -> object:
        """A `Person` or a name, like `approved_by`. None is whoever logged the event."""
        return None

    @property
    def approved_by(self) -> object:
        return None

    @property
    def before(self) -> object:
        """`Settings` or text, like `after`."""
        return None

    @property
    def after(self) -> object:
        return None

    @property
    def table(self) -> str | None:
        """The table that an event of the office's log is about."""
        return None


E = TypeVar("E", bound=Event)
#: Every kind that has been imported, by its name. `tables.log.events` imports them all.
KINDS: dict[str, type[Event]] = {}


def _kind(
    journal: Journal,
    is_routine: bool,
    name: str,
    sentence: Sentence | str,
    topic: Topic | None = None,
) -> Callable[[type[E]], type[E]]:
    def register(class_: type[E]) -> type[E]:
        class_.kind_name, class_.sentence, class_.topic = name, sentence, topic
        class_.journal, class_.is_routine = journal, is_routine
        if KINDS.setdefault(name, class_) is not class_:
            raise TypeError(f"Two kinds of event are named {name}.")
        return class_

    return register


#: A kind that was once routine stays so, since its old events have no rows.
routine_event = partial(_kind, "play", True)
play_event = partial(_kind, "play", False)
floor_event = partial(_kind, "floor", False)
office_event = partial(_kind, "office", False)


def kinds_on(*topics: Topic) -> list[type[Event]]:
    return [class_ for class_ in KINDS.values() if class_.topic in topics]
