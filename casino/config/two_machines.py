"""The settings of a machine that is one of the two in DATABASE_URL."""

import socket
from ipaddress import IPv4Interface
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from casino.config.environment import env

_OUTSIDE_THE_DATA_FOLDER = (
    "CUTCARD_SECRET_KEY",
    "CUTCARD_SEAL_KEY",
    "CUTCARD_SEALS_DIR",
    "CUTCARD_ARCHIVES_DIR",
)


def moving_address() -> IPv4Interface | None:
    if not (text := env.str("CUTCARD_ADDRESS", "").strip()):
        return None
    try:
        if (address := IPv4Interface(text)).network.num_addresses > 2:
            return address
    except ValueError:
        pass
    raise ImproperlyConfigured("CUTCARD_ADDRESS has the form 10.0.0.10/24.")


def other_machine(database: dict[str, Any]) -> str:
    """Empty unless the database has two hosts, of which this machine is one."""
    names = database.get("HOST", "").split(",")
    others = [name for name in names if not is_own_address(name)] if len(names) == 2 else []
    if len(others) != 1:
        # A machine whose network is not up yet must not take itself for the only one.
        if others and moving_address():
            raise ImproperlyConfigured(
                "With CUTCARD_ADDRESS, one of the hosts in DATABASE_URL must be this machine's."
            )
        return ""
    if given := [name for name in _OUTSIDE_THE_DATA_FOLDER if env.str(name, "")]:
        raise ImproperlyConfigured(
            f"Only the data folder reaches the other machine. Unset {given[0]}, and move what it "
            "names to its usual place there."
        )
    return str(others[0])


def is_own_address(name: str) -> bool:
    try:
        family, _kind, _protocol, _name, address = socket.getaddrinfo(name, 0)[0]
        with socket.socket(family) as trial:
            trial.bind(address)
    except OSError:
        return False
    return True
