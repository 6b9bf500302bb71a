"""What an agent needs to know."""

from pathlib import Path

from msgspec import Struct, field

from devices.protocol import DeviceRole
from devices.wire import Settings


class AgentError(Exception):
    """The agent cannot go on. The message tells a technician why."""


class Device(Struct, frozen=True):
    role: DeviceRole
    format: str
    #: A device path, or `socket://host:port`.
    port: str
    settings: Settings = field(default_factory=Settings)
    #: None for the format's usual speed.
    baud: int | None = None
    framing: str = "8N1"


class AgentConfig(Struct, frozen=True, kw_only=True):
    #: The server's address, as http(s):// or ws(s)://.
    server: str
    token: str
    devices: tuple[Device, ...]
    spool: Path
    #: The certificate authority to trust in place of the system's.
    ca_file: Path | None = None
