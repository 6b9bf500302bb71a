"""Who is at the other end of a WebSocket."""

from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlsplit

from tables.access.actors import bearer_actor, browser_actors, first_allowed
from tables.play.actor import Actor


def socket_actor(
    scope: Mapping[str, Any],
    roles: Collection[str],
    table_code: str | None = None,
    box: int | None = None,
) -> Actor | None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin = headers.get(b"origin")
    is_own_page = origin is not None and urlsplit(origin).netloc == headers.get(b"host")
    if b"authorization" in headers and (is_own_page or origin is None):
        actor = bearer_actor(headers[b"authorization"])
        actors = [actor] if actor else []
    elif is_own_page:
        actors = browser_actors(scope["user"], scope["cookies"])
    else:
        # Any site can make a browser send its cookies here, so only Cutcard's own pages count.
        return None
    return first_allowed(actors, roles, table_code, box)
