"""One module for each wire format, named as operators name it. Each exports `FORMAT`."""

import pkgutil
from importlib import import_module

from devices.spelling import respelled
from devices.wire import WireFormat


def format_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def format_name(typed: str) -> str:
    return respelled(typed, format_names())


def find_format(name: str) -> type[WireFormat]:
    """Imports only the format asked for, so an agent carries no library that it does not use."""
    if name not in format_names():
        raise ValueError(f"There is no format {name!r}. Use one of: {', '.join(format_names())}.")
    found: type[WireFormat] = import_module(f"{__name__}.{name}").FORMAT
    return found
