"""The messages between an agent and the server, as JSON text frames on `AGENT_PATH`."""

from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

from devices.readings import Reading

AGENT_PATH = "/ws/agent"
STATUS_INTERVAL_SECONDS = 1.0

DeviceRole = Literal["shoe", "side", "buttons", "bets"]
Text = Annotated[str, Meta(max_length=200)]


class _Message(Struct, frozen=True, tag_field="type"):
    pass


class DeviceStatus(Struct, frozen=True):
    role: DeviceRole
    format: Annotated[str, Meta(max_length=20)]
    port: Text
    online: bool


class Hello(_Message, frozen=True, tag="hello"):
    """The agent's first message on each connection."""

    spool: UUID
    #: The highest number spooled so far: readings up to it waited for this connection.
    spooled: int
    #: The agent's clock as it sends this, by which the server can place each `Delivery.at`.
    now: float | None = None


class Delivery(_Message, frozen=True, tag="reading"):
    """One spooled reading. Sent in order, and again on each connection until acknowledged."""

    number: Annotated[int, Meta(ge=1)]
    #: When it was read, in Unix seconds by the agent's clock.
    at: float
    role: DeviceRole
    reading: Reading
    #: True for a scanner that the dealer passes cards over, which may read one card twice.
    rescans: bool = False


class Status(_Message, frozen=True, tag="status"):
    """Sent straight after `Welcome`, then every interval. The server answers with `Pulse`."""

    devices: Annotated[tuple[DeviceStatus, ...], Meta(max_length=4)]
    fault: Text | None = None


class Welcome(_Message, frozen=True, tag="welcome"):
    table: str
    table_open: bool
    #: The highest number that the server holds from this spool. It lets an agent notice that its
    #: disk was restored from an older copy, whose numbers the server would take for repeats.
    committed: int = 0


class Refused(_Message, frozen=True, tag="refused"):
    """Sent in place of `Welcome`, or later; the server then closes the connection."""

    cause: Literal["token", "another_agent", "message"]
    reason: str


class Ack(_Message, frozen=True, tag="ack"):
    """The reading is committed, and may leave the spool."""

    number: int


class Pulse(_Message, frozen=True, tag="pulse"):
    table_open: bool


FromAgent = Hello | Delivery | Status
FromServer = Welcome | Refused | Ack | Pulse
