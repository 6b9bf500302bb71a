"""Tokens are shown once, stored as a digest, and can be revoked."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from tables.core.actor import Actor, Role
from tables.core.event import Settings
from tables.log.appending import log_in_office
from tables.log.events import TokenEvent, TokenIssued, TokenRevoked
from tables.models import Seat, Staff, Token


def digest_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def issue_token(
    by: Actor,
    role: Role,
    label: str,
    table_code: str | None = None,
    box: int | None = None,
    staff: Staff | None = None,
    *,
    is_paired: bool = False,
    expires_at: datetime | None = None,
    grants: Sequence[str] = (),
    only_tables: Sequence[str] = (),
) -> str:
    """Returns the secret."""
    secret = f"cc_{secrets.token_urlsafe(32)}"
    seat = Seat.objects.get(table_id=table_code, box=box) if table_code and box else None
    token = Token.objects.create(
        digest=digest_of(secret),
        label=label,
        role=role,
        table_id=table_code,
        seat=seat,
        staff=staff,
        is_paired=is_paired,
        expires_at=expires_at,
        grants=list(grants),
        only_tables=list(only_tables),
    )
    limits = {"tables": token.only_tables, "may": token.grants} if grants else {}
    _log(by, TokenIssued, token, limits)
    return secret


@transaction.atomic
def revoke_token(by: Actor, token: Token) -> None:
    if Token.objects.filter(id=token.id, revoked_at=None).update(revoked_at=timezone.now()):
        _log(by, TokenRevoked, token, {})


def _log(by: Actor, kind: type[TokenEvent], token: Token, limits: Settings) -> None:
    holder = (
        str(token.role),
        token.table_id,
        token.seat.box if token.seat else None,
        token.staff_id,
    )
    log_in_office(by, kind(token.id, token.label, *holder, token.expires_at, limits))
