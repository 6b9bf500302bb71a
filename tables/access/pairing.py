"""A screen gets its token by a short one-time code, so that no password is typed at a table."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.access.actors import staff_actor
from tables.access.throttle import pairing_limits, throttled
from tables.access.tokens import issue_token, revoke_token
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.log.events import PairingCodeIssued
from tables.models import Casino, PairingCode, Token
from tables.models.clock import trusted_now

DIGITS = 8
LASTS = timedelta(minutes=10)


class Place(NamedTuple):
    """Where a screen stands."""

    role: Role
    table_code: str
    box: int | None = None

    @property
    def address(self) -> str:
        return f"/tables/{self.table_code}/{self.slug.replace('-', '/')}"

    @property
    def slug(self) -> str:
        return f"{self.role.value}-{self.box}" if self.box else self.role.value

    @property
    def name(self) -> str:
        if self.role == Role.SEAT:
            return gettext("Seat {box}").format(box=self.box)
        return gettext("Dealer console") if self.role == Role.DEALER else gettext("Table sign")


@transaction.atomic
def issue_code(by: Actor, place: Place) -> str:
    """Any earlier code for the place stops working."""
    if by.staff_id is None:
        raise Refusal(_("Only a member of staff can issue a code."))
    role, table_code, box = place
    # Two issuers must not draw the same code.
    Casino.lock()
    now = trusted_now()
    where = {"role": role, "table_id": table_code, "box": box}
    PairingCode.objects.filter(Q(**where) | Q(expires_at__lte=now)).delete()
    while True:
        seed = secrets.token_hex(16)
        code = _code_from(seed)
        _row, is_new = PairingCode.objects.get_or_create(
            digest=_digest_of(code),
            defaults={
                **where,
                "seed": seed,
                "issued_by_id": by.staff_id,
                "expires_at": now + LASTS,
            },
        )
        if is_new:
            log_in_office(by, PairingCodeIssued(role.value, table_code, box))
            return code


def live_codes(table_code: str) -> dict[Place, PairingCode]:
    live = _unexpired().filter(table=table_code)
    return {Place(Role(each.role), table_code, each.box): each for each in live}


def code_for(actor: Actor, row: PairingCode) -> str | None:
    """Only whoever issued a code sees it again, so the log says who paired each screen."""
    return _code_from(row.seed) if row.seed and row.issued_by_id == actor.staff_id else None


def pair(code: str, address: str, held_tokens: Collection[int] = ()) -> tuple[Place, str]:
    """Returns the place and the token's secret. `held_tokens` are those the browser has now."""
    with throttled(pairing_limits(address), "pairing code", address), transaction.atomic():
        found = _unexpired().filter(digest=_digest_of(code), issued_by__is_active=True).first()
        # Of two screens that send one code at the same moment, only one deletes it.
        if found is None or not found.delete()[0]:
            raise Refusal(_("That code is wrong, used or out of date. Ask the pit for another."))
        place, by = Place(Role(found.role), found.table_id, found.box), staff_actor(found.issued_by)
        for token in _replaced_by(place, held_tokens):
            revoke_token(by, token)
        label = f"{place.table_code} {place.name.lower()}"
        return place, issue_token(by, place.role, label, *place[1:], is_paired=True)


def _unexpired() -> QuerySet[PairingCode]:
    """A code that would last much longer was issued under a clock that was ahead."""
    now = trusted_now()
    return PairingCode.objects.filter(expires_at__gt=now, expires_at__lt=now + 2 * LASTS)


def _replaced_by(place: Place, held_tokens: Collection[int]) -> list[Token]:
    """A screen has one place. A place has one screen, though a table may have several signs."""
    replaced = Q(id__in=held_tokens)
    if place.role != Role.SIGN:
        replaced |= Q(role=place.role, table_id=place.table_code, seat__box=place.box)
    return list(Token.objects.filter(replaced, is_paired=True, revoked_at=None))


def _code_from(seed: str) -> str:
    number = int(salted_hmac("pairing seed", seed, algorithm="sha256").hexdigest(), 16)
    return f"{number % 10**DIGITS:0{DIGITS}}"


def _digest_of(code: str) -> str:
    return salted_hmac("pairing code", code, algorithm="sha256").hexdigest()
