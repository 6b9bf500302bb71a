"""Who is at the other end of a WebSocket."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import asdict

from tables.access.actors import SignedIn, bearer_actor, browser_actors, first_allowed
from tables.core.actor import Actor


def socket_actor(
    scope: Mapping[str, Any],
    roles: Collection[str],
    table_code: str | None = None,
    box: int | None = None,
) -> Actor | None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin = headers.get(b"origin")
    is_own_page = origin is not None and origin.partition("://")[2] == headers.get(b"host")
    if b"authorization" in headers and (is_own_page or origin is None):
        actor = bearer_actor(headers[b"authorization"])
        actors = [actor] if actor else []
    elif is_own_page:
        actors = browser_actors(scope["user"], scope["cookies"])
    else:
        # Any site can make a browser send its cookies here, so only Cutcard's own pages count.
        return None
    actor = first_allowed(actors, roles, table_code, box)
    if actor is None or actor.token_id:
        return actor
    return SignedIn(
        **asdict(actor),
        session_key=scope["session"].session_key,
        password_mark=scope["user"].get_session_auth_hash(),
    )
