"""What an agent needs to know."""

import re
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct, field

from devices.protocol import AGENT_PATH, DeviceRole
from devices.wire import Settings

SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


class AgentError(Exception):
    """The agent cannot go on. The message tells a technician why."""


class Device(Struct, frozen=True):
    role: DeviceRole
    format: str
    #: A device path, or `socket://host:port`.
    port: str
    settings: Settings = field(default_factory=Settings)
    #: None takes the format's usual setting.
    baud: int | None = None
    framing: str | None = None


class AgentConfig(Struct, frozen=True, kw_only=True):
    #: The server's address, as http(s):// or ws(s)://.
    server: str
    token: str
    devices: tuple[Device, ...]
    spool: Path
    #: The certificate authority to trust in place of the system's.
    ca_file: Path | None = None


def socket_url(server: str) -> str:
    with suppress(ValueError):
        url = urlsplit(server)
        has_host = url.hostname and url.hostname.encode("idna") and url.port != 0
        if url.scheme in SOCKET_SCHEMES and has_host and url.username is None:
            prefix = url.path.rstrip("/").removesuffix(AGENT_PATH)
            return f"{SOCKET_SCHEMES[url.scheme]}://{url.netloc}{prefix}{AGENT_PATH}"
    raise ValueError(f"{server!r} is not a server's address, such as https://cutcard.example.")


def check_token(token: str) -> None:
    if not re.fullmatch(r"[!-~]{1,500}", token):
        raise ValueError("That is not a token. Copy it whole, with no spaces.")


def tls_context(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise ValueError(f"Cannot read a PEM certificate from {ca_file}: {error}.") from error
