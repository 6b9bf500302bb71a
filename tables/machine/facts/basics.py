"""What every part of a table's state is made of."""

from msgspec import Struct


class Fact(Struct, frozen=True, omit_defaults=True):
    pass


class Person(Fact, frozen=True):
    #: "staff:3", "token:12" or "system".
    identity: str
    name: str

    @property
    def staff_id(self) -> int | None:
        holder, _colon, number = self.identity.partition(":")
        return int(number) if holder == "staff" else None


CUTCARD = Person("system", "Cutcard")


class Moment(Fact, frozen=True):
    """When something happened, by the server's clock and, for a reading, by the agent's."""

    server: float
    agent: float | None = None

    def is_within(self, milliseconds: float, other: "Moment") -> bool:
        # Readings may arrive in a burst long after they were read, so their own clock counts.
        if self.agent is not None and other.agent is not None:
            return abs(self.agent - other.agent) * 1000 < milliseconds
        return abs(self.server - other.server) * 1000 < milliseconds
