"""The options that describe an agent, shared by `agent`, `ports` and `commission`."""

import argparse
import os
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_data_path

from devices.agent.config import AgentConfig, Device, check_token, socket_url, tls_context
from devices.agent.config_file import (
    ROLES,
    ConfigFile,
    DeviceSection,
    build_device,
    read_config_file,
)
from devices.agent.spool import spool_path
from devices.formats import format_name, format_names
from devices.protocol import DeviceRole


def add_agent_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--server", metavar="URL", help="such as https://cutcard.example")
    add_device_options(parser)
    add("--ca-file", metavar="FILE", type=Path, help="the casino's own certificate authority")
    add("--spool", metavar="FILE", type=Path, help="a spool to use in place of the token's own")
    parser.epilog = f"{parser.epilog} The token is in CUTCARD_TOKEN or the config file."


def add_device_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--shoe", metavar="FORMAT:PORT", help="the card reader")
    add("--side", metavar="FORMAT:PORT", help="a second card reader, for the side deck")
    add("--buttons", metavar="FORMAT:PORT", help="the dealer's keypad or panel")
    add("--bets", metavar="FORMAT:PORT", help="the sensors under the betting spots")
    add("--codes", metavar="FILE", type=Path, help="the shoe's CSV of barcodes or tags")
    add("--config", metavar="FILE", type=Path, help="the agent's TOML file; options override it")
    parser.epilog = (
        f"FORMAT is one of {', '.join(format_names())}. "
        "PORT is a device path or socket://host:port."
    )


class AgentOptions:
    """The command line laid over the config file. Raises ValueError for a wrong call."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._file = read_config_file(options.config) if options.config else ConfigFile()
        self._folder: Path = options.config.parent if options.config else Path()

    @property
    def server(self) -> str | None:
        return self._options.server or self._file.server

    def config(self) -> AgentConfig:
        if not self.server:
            raise ValueError("Name the server, with --server or in the config file.")
        socket_url(self.server)
        devices = self.devices()
        token = os.environ.get("CUTCARD_TOKEN", "").strip() or self._file.token
        if not token:
            raise ValueError("The agent needs its token, in CUTCARD_TOKEN or the config file.")
        check_token(token)
        if ca_file := self._path("ca_file"):
            tls_context(ca_file)
        data_dir = Path(os.environ.get("CUTCARD_DATA_DIR") or user_data_path("cutcard"))
        spool = self._path("spool") or spool_path(data_dir, token)
        return AgentConfig(
            server=self.server, token=token, devices=devices, spool=spool, ca_file=ca_file
        )

    def devices(self) -> tuple[Device, ...]:
        sections = {role: section for role in ROLES if (section := self._section(role))}
        if not sections:
            raise ValueError("Name a device, with --shoe or --buttons or in the config file.")
        if len({os.path.realpath(section.port) for section in sections.values()}) < len(sections):
            raise ValueError("Each device needs a port of its own.")
        if self._options.codes:
            if "shoe" not in sections:
                raise ValueError("--codes is for the shoe, and there is none.")
            sections["shoe"] = replace(sections["shoe"], codes=str(self._options.codes.absolute()))
        return tuple(build_device(role, each, self._folder) for role, each in sections.items())

    def _section(self, role: DeviceRole) -> DeviceSection | None:
        in_file: DeviceSection | None = getattr(self._file, role)
        if (typed := getattr(self._options, role)) is None:
            return in_file
        name, _, port = typed.partition(":")
        if not port or port.startswith("//"):
            raise ValueError(f"--{role} takes FORMAT:PORT, a format's name before the port.")
        if in_file and in_file.format == format_name(name):
            return replace(in_file, port=port)
        return DeviceSection(format_name(name), port)

    def _path(self, name: str) -> Path | None:
        in_file = getattr(self._file, name)
        return getattr(self._options, name) or (self._folder / in_file if in_file else None)
