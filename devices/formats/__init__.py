"""One module for each wire format, named as operators name it. Each exports `FORMAT`.

One that is read differently in a role also exports such as `FOR_BETS`.
"""

import pkgutil
from importlib import import_module

from devices.spelling import respelled
from devices.wire import WireFormat


def format_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def format_name(typed: str) -> str:
    return respelled(typed, format_names())


def find_format(name: str, role: str = "") -> type[WireFormat]:
    """Imports only the format asked for, so an agent carries no library that it does not use."""
    if name not in format_names():
        raise ValueError(f"There is no format {name!r}. Use one of: {', '.join(format_names())}.")
    module = import_module(f"{__name__}.{name}")
    found: type[WireFormat] = getattr(module, f"FOR_{role.upper()}", module.FORMAT)
    return found
