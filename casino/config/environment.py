"""Reads and checks environment variables. An error names the variable."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def listed(name: str) -> list[str]:
    return env.str(name, "").replace(",", " ").split()  # type: ignore[no-any-return]


def one_of(name: str, *choices: str) -> str:
    """The variable's value, which must be one of the choices. The first is the default."""
    value = env.str(name, "").strip().lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is one of: {', '.join(choices)}.")
    return str(value)


def days(name: str, default: int) -> int:
    value = env.str(name, "").strip() or str(default)
    if not (value.isdecimal() and 1 <= int(value) <= 36_500):
        raise ImproperlyConfigured(f"{name} is a whole number of days, from 1 to 36500.")
    return int(value)


def full_path(name: str) -> str:
    """Empty if the variable is not set."""
    value = env.str(name, "").strip()
    if value and not value.startswith("/"):
        raise ImproperlyConfigured(f"{name} is the full path of a folder, such as /mnt/backups.")
    return value and str(Path(value))


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(network, strict=False) for network in listed(name)]
    except ValueError as fault:
        raise ImproperlyConfigured(f"{name} lists IP addresses or networks: {fault}.") from None


def hosts(name: str) -> list[str]:
    if any(re.search(r"/|:\d+$", host) for host in listed(name)):
        raise ImproperlyConfigured(f"{name} lists names alone, with no https:// and no port.")
    return listed(name)


def redis_url() -> str:
    url: str = env.str("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL has the form redis://:PASSWORD@HOST:PORT/0.")
    return url


def postgresql() -> dict[str, Any] | None:
    url = env.str("DATABASE_URL", "")
    if not url:
        return None
    try:
        if url.startswith(("postgres://", "postgresql://")):
            database: dict[str, Any] = env.db_url_config(url)
            if database.get("NAME"):
                return database | _several_hosts(url)
    except ValueError:
        pass
    raise ImproperlyConfigured("DATABASE_URL has the form postgres://USER:PASSWORD@HOST:PORT/NAME.")


def _several_hosts(url: str) -> dict[str, str]:
    """As libpq lists them. django-environ would mistake an IPv6 address or a missing port."""
    listed = unquote(re.split(r"[/?]", url.partition("//")[2])[0].rpartition("@")[2]).split(",")
    if len(listed) == 1:
        return {}
    names, ports = [], []
    for host in listed:
        found = re.fullmatch(r"(\[[^]]+\]|[^:]+)(?::(\d+))?", host)
        if not found or not 0 < int(port := found[2] or "5432") < 2**16:
            raise ValueError(host)
        names.append(found[1].strip("[]"))
        ports.append(port)
    return {"HOST": ",".join(names), "PORT": ",".join(ports)}
