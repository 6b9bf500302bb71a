"""The agent's TOML file. Every error names its line."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from devices.agent.config import Device, check_token, socket_url, tls_context
from devices.agent.port import box_address
from devices.code_list import read_code_list
from devices.formats import find_format, format_names
from devices.protocol import DeviceRole
from devices.readings import Action
from devices.spelling import respelled
from devices.wire import BadSettingError, Settings

LARGEST_FILE = 16_000
ROLES: tuple[DeviceRole, ...] = get_args(DeviceRole)
Framing = Literal["8N1", "8N2", "8E1", "8O1", "7E1", "7O1"]


class ConfigError(ValueError):
    pass


class DeviceSection(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    port: Annotated[str, Meta(min_length=1)]
    baud: Annotated[int, Meta(ge=50, le=4_000_000)] | None = None
    framing: Framing | None = None
    codes: str | None = None
    actions: dict[str, Any] | None = None
    address: int | None = None
    spots: dict[str, Any] | None = None
    sweep: Annotated[float, Meta(ge=0.02, le=10)] | None = None


class ConfigFile(Struct, frozen=True, forbid_unknown_fields=True):
    """Paths are as typed: relative to the file's own folder."""

    server: str | None = None
    token: str | None = None
    ca_file: str | None = None
    spool: str | None = None
    shoe: DeviceSection | None = None
    side: DeviceSection | None = None
    buttons: DeviceSection | None = None
    bets: DeviceSection | None = None


def read_config_file(path: Path) -> ConfigFile:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
        if len(text) > LARGEST_FILE:
            raise ValueError("it is over 16 kB, which is too large for an agent's settings")
        document = _parse(text)
    except (OSError, ValueError, RecursionError) as error:
        raise ConfigError(f"Cannot read {path}: {error}.") from error
    try:
        return _checked(document, path.parent)
    except BadSettingError as error:
        raise ConfigError(f"{path}, line {_line_of(error.path, text)}: {error}") from error


def build_device(role: DeviceRole, section: DeviceSection, folder: Path) -> Device:
    """Raises BadSettingError for anything that would stop this device from working."""
    with _setting("format"):
        wire_format = find_format(section.format, role)
        if wire_format.reads != ("cards" if role in ("shoe", "side") else role):
            raise ValueError(
                f"{section.format} reads {wire_format.reads}, so it is not for {role}."
            )
    with _setting("port"):
        box_address(section.port)
    for name in Settings.__struct_fields__:
        is_given = getattr(section, name) is not None
        if is_given and name not in wire_format.takes:
            raise BadSettingError(f"{section.format} has no use for {name}.", name)
        if not is_given and name in wire_format.needs:
            raise BadSettingError(f"{section.format} needs the setting {name}.", name)
    for key, action in (section.actions or {}).items():
        if action not in get_args(Action):
            message = f"{action!r} is not an action. Use one of: {', '.join(get_args(Action))}."
            raise BadSettingError(message, "actions", key)
    with _setting("codes"):
        path = None if section.codes is None else folder / section.codes
        codes = read_code_list(path, wire_format.objection_to_code) if path else None
    settings = Settings(
        codes=codes,
        actions=section.actions,
        address=section.address,
        spots=section.spots,
        sweep=section.sweep,
    )
    wire_format(settings)
    return Device(role, section.format, section.port, settings, section.baud, section.framing)


def _parse(text: str) -> dict[str, Any]:
    """Parse the TOML, and respell its settings, formats, framings and actions as usual."""
    document = _with_known_keys(tomllib.loads(text), ConfigFile)
    for role in ROLES:
        if isinstance(document.get(role), dict):
            section = document[role] = _with_known_keys(document[role], DeviceSection)
            _respell(section, "format", format_names())
            _respell(section, "framing", get_args(Framing))
            if isinstance(actions := section.get("actions"), dict):
                for key in actions:
                    _respell(actions, key, get_args(Action))
    return document


def _with_known_keys(table: dict[str, Any], kind: type[Struct]) -> dict[str, Any]:
    """Respell the keys. A second spelling of one key stays as typed, and so is refused."""
    known: dict[str, Any] = {}
    for key, value in table.items():
        name = respelled(key, kind.__struct_fields__)
        known[key if name in table or name in known else name] = value
    return known


def _respell(table: dict[str, Any], key: str, names: Iterable[str]) -> None:
    if isinstance(table.get(key), str):
        table[key] = respelled(table[key], names)


def _checked(document: dict[str, Any], folder: Path) -> ConfigFile:
    try:
        config = msgspec.convert(document, ConfigFile, strict=False)
    except msgspec.ValidationError as error:
        raise _in_plain_words(error) from error
    if config.server is not None:
        with _setting("server"):
            socket_url(config.server)
    if config.token is not None:
        with _setting("token"):
            check_token(config.token)
    if config.ca_file is not None:
        with _setting("ca_file"):
            tls_context(folder / config.ca_file)
    for role in ROLES:
        if section := getattr(config, role):
            with _setting(role):
                build_device(role, section, folder)
    return config


@contextmanager
def _setting(name: str) -> Iterator[None]:
    """Blames this setting for any error inside."""
    try:
        yield
    except ValueError as error:
        raise BadSettingError(str(error), name, *getattr(error, "path", ())) from error


def _in_plain_words(error: msgspec.ValidationError) -> BadSettingError:
    problem, _, where = str(error).partition(" - at `$")
    path = re.findall(r"\w+", where)
    if unknown := re.search(r"unknown field `(.*)`", problem):
        known = ", ".join((DeviceSection if path else ConfigFile).__struct_fields__)
        message = f"There is no setting {unknown[1]!r} here. Use one of: {known}."
        return BadSettingError(message, *path, unknown[1])
    if missing := re.search(r"missing required field `(.*)`", problem):
        return BadSettingError(f"[{path[0]}] needs a {missing[1]}.", *path)
    return BadSettingError(f"{'.'.join(path)}: {problem.replace(' | null', '')}.", *path)


def _line_of(path: tuple[str, ...], text: str) -> int:
    """The line that sets `path` or, if none does, that opens the section that lacks it.

    tomllib keeps no positions, so this finds the shortest start of the file that has the setting.
    """
    lines = text.split("\n")
    best_line, best_depth = 1, 0
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        with suppress(tomllib.TOMLDecodeError):
            found, depth = _parse("\n".join(lines[:number])), 0
            while depth < len(path) and isinstance(found, dict) and path[depth] in found:
                found, depth = found[path[depth]], depth + 1
            if depth > best_depth:
                best_line, best_depth = number, depth
    return best_line
