"""What a TLS proxy says about a connection, believed only from the addresses configured."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]

_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


def as_the_client_sent_it(scope: Scope) -> Scope:
    if not (scope.get("client") and _is_a_proxy(scope["client"][0])):
        return scope
    seen = dict(scope)
    # Each proxy adds an address on the right. Left of the first stranger, anything may be forged.
    for address in reversed(_header(scope, b"x-forwarded-for").split(",")):
        try:
            seen["client"] = [str(ip_address(address.strip())), 0]
        except ValueError:
            break
        if not _is_a_proxy(seen["client"][0]):
            break
    if _header(scope, b"x-forwarded-proto") == "https":
        seen["scheme"] = _SECURE_SCHEMES[scope["type"]]
    return seen


def socket_is_for_this_site(scope: Scope) -> bool:
    """Django checks the host of a page and insists on TLS, but never sees a socket."""
    domain, _port = split_domain_port(_header(scope, b"host"))
    if not validate_host(domain, settings.ALLOWED_HOSTS):
        return False
    if not settings.PROXIES:
        return True
    return scope.get("scheme") == "wss" and not _header(scope, b"origin").startswith("http:")


def _is_a_proxy(address: str) -> bool:
    return any(ip_address(address) in network for network in settings.PROXIES)


def _header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")
