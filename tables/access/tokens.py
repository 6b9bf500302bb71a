"""Tokens are shown once, stored as a digest, and can be revoked."""

import secrets
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from tables.models import Role, Seat, Staff, Token
from tables.play.actor import Actor
from tables.play.log import log_in_office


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
    )
    log_in_office(
        by, "token_issued", token=token.id, label=label, role=role.value, table=table_code
    )
    return secret


@transaction.atomic
def revoke_token(by: Actor, token: Token) -> None:
    if Token.objects.filter(id=token.id, revoked_at=None).update(revoked_at=timezone.now()):
        log_in_office(by, "token_revoked", token=token.id, label=token.label)
