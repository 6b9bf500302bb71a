"""Turns what a request carries into the actors that it can prove to be."""

from collections.abc import Collection, Iterable, Mapping

from django.db.models import Q, QuerySet

from tables.access.sessions import live_sessions
from tables.access.tokens import digest_of
from tables.core.actor import Actor, Role
from tables.models import Staff, Token
from tables.models.clock import trusted_now

#: A paired screen keeps its token in a cookie of its own, so one browser can show several.
COOKIE_PREFIX = "cutcard-"


class SignedIn(Actor, frozen=True):
    """A person on a socket, who stays only while the session and its password stand."""

    session_key: str = ""
    password_mark: str = ""

    def __repr__(self) -> str:
        return f"SignedIn({self.name})"


def cookie_name(role: Role, table_code: str | None = None, box: int | None = None) -> str:
    return COOKIE_PREFIX + "-".join(str(part) for part in (role.value, table_code, box) if part)


def staff_actor(staff: Staff) -> Actor:
    return Actor(Role(staff.role), staff.name, staff_id=staff.id, tables=_assigned(staff))


def bearer_actor(authorization: str) -> Actor | None:
    scheme, _space, secret = authorization.partition(" ")
    actors = _token_actors([secret.strip()]) if scheme.lower() == "bearer" else []
    return actors[0] if actors else None


def browser_actors(user: object, cookies: Mapping[str, str]) -> list[Actor]:
    """The member of staff who has signed in, then each screen that this browser is paired as."""
    signed_in = [staff_actor(user)] if isinstance(user, Staff) and user.is_active else []
    secrets = [value for name, value in cookies.items() if name.startswith(COOKIE_PREFIX)]
    return signed_in + (_token_actors(secrets) if secrets else [])


def first_allowed(
    actors: Iterable[Actor],
    roles: Collection[str],
    table_code: str | None = None,
    box: int | None = None,
) -> Actor | None:
    """The person who has signed in, or else the token whose role is named first."""
    allowed = (
        actor
        for actor in actors
        if actor.role in roles
        and (table_code is None or actor.may_reach(table_code))
        and (box is None or actor.box in (None, box))
    )
    order = list(roles)
    return min(allowed, key=lambda it: (bool(it.token_id), order.index(it.role)), default=None)


def lapsed(actors: Collection[Actor]) -> set[Actor]:
    """Those who have lost their token, session, role or a table since they connected."""
    staff_ids = {actor.staff_id for actor in actors if actor.staff_id}
    # Reading them all is quicker than naming hundreds.
    tokens = set(_live_tokens().values_list("id", flat=True))
    staff = Staff.objects.filter(id__in=staff_ids, is_active=True).prefetch_related("tables")
    people = {person.id: person for person in staff}
    keys = {actor.session_key for actor in actors if isinstance(actor, SignedIn)}
    unexpired = live_sessions().filter(session_key__in=keys)
    sessions = set(unexpired.values_list("session_key", flat=True))

    def stands(actor: Actor) -> bool:
        if actor.token_id and actor.token_id not in tokens:
            return False
        if isinstance(actor, SignedIn) and actor.session_key not in sessions:
            return False
        return actor.staff_id is None or _is_still(actor, people.get(actor.staff_id))

    return {actor for actor in actors if not stands(actor)}


def _is_still(actor: Actor, person: Staff | None) -> bool:
    if person is None or person.role != actor.role:
        return False
    if isinstance(actor, SignedIn) and actor.password_mark != person.get_session_auth_hash():
        return False
    tables = _assigned(person)
    return tables is None or (actor.tables is not None and actor.tables <= tables)


def _live_tokens() -> QuerySet[Token]:
    has_time = Q(expires_at=None) | Q(expires_at__gt=trusted_now())
    return Token.objects.filter(Q(staff=None) | Q(staff__is_active=True), has_time, revoked_at=None)


def _token_actors(secrets: list[str]) -> list[Actor]:
    tokens = _live_tokens().filter(digest__in=[digest_of(secret) for secret in secrets])
    return [
        _token_actor(token)
        for token in tokens.select_related("seat", "staff")
        if token.staff is None or token.staff.role == token.role
    ]


def _token_actor(token: Token) -> Actor:
    tables = _assigned(token.staff) if token.staff else None
    if own := frozenset(token.table_codes):
        tables = own if tables is None else own & tables
    return Actor(
        Role(token.role),
        token.staff.name if token.staff else token.label,
        staff_id=token.staff_id,
        token_id=token.id,
        tables=tables,
        box=token.seat.box if token.seat else None,
        is_paired=token.is_paired,
    )


def _assigned(staff: Staff) -> frozenset[str] | None:
    return frozenset(table.code for table in staff.tables.all()) or None
