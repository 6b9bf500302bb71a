"""Who and what may get in, how that has changed, and what has been taken out."""

from collections.abc import Collection, Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order
from tables.audit.reports.events import BEFORE_AND_AFTER, BY, BY_ID, EVENT, WHAT, logged
from tables.audit.reports.report import Layout, Period, Report
from tables.audit.sheets.sheet import WHEN, Column, Row, id_column
from tables.core.event import kinds_on
from tables.log.events import Exported
from tables.models import Staff, Token

_HOLDERS = (
    Column("name", _("Name")),
    Column("gets_in_with", _("Gets in with")),
    Column("username", _("Username")),
    Column("role", _("Role")),
    Column("tables", _("Tables")),
    Column("box", _("Seat"), "id"),
    Column("status", _("Status")),
    Column("last_signed_in", _("Last signed in"), "time"),
    Column("issued_at", _("Issued"), "time"),
    Column("expires_at", _("Expires"), "time"),
    id_column("id", _("Id"), "text"),
)


def _holders(period: Period) -> Iterator[Row]:
    def reaches(tables: Collection[str]) -> bool:
        return not tables or period.tables is None or not period.tables.isdisjoint(tables)

    def named(tables: list[str]) -> str:
        seen = [code for code in tables if period.tables is None or code in period.tables]
        others = [gettext("others")] if len(seen) < len(tables) else []
        return ", ".join(seen + others) or gettext("All")

    staff = {each.id: each for each in Staff.objects.prefetch_related("tables")}
    for person in staff.values():
        if reaches(tables := _tables_of(person)):
            yield _staff_row(person) | {"tables": named(tables)}
    tokens = Token.objects.filter(revoked_at=None).select_related("seat")
    for token in tokens.order_by("role", "id"):
        owner = staff.get(token.staff_id or 0)
        tables = token.table_codes or (_tables_of(owner) if owner else [])
        if reaches(tables):
            yield _token_row(token, owner) | {"tables": named(tables)}


def _tables_of(person: Staff) -> list[str]:
    return sorted((table.code for table in person.tables.all()), key=floor_order)


def _staff_row(person: Staff) -> dict[str, object]:
    means = {
        gettext("password"): person.password and person.has_usable_password(),
        gettext("PIN"): person.pin_hash,
    }
    return {
        "id": f"staff:{person.id}",
        "name": person.name,
        "gets_in_with": ", ".join(name for name, is_set in means.items() if is_set),
        "username": person.username,
        "role": person.get_role_display(),
        "status": _status(person.is_active),
        "last_signed_in": person.last_login,
    }


def _token_row(token: Token, owner: Staff | None) -> dict[str, object]:
    is_active = owner is None or (owner.is_active and owner.role == token.role)
    return {
        "id": f"token:{token.id}",
        "name": token.label,
        "gets_in_with": gettext("paired screen") if token.is_paired else gettext("token"),
        "username": owner.username if owner else "",
        "role": ": ".join(filter(None, (token.get_role_display(), token.grants_text))),
        "box": token.seat.box if token.seat else None,
        "status": gettext("Expired") if token.has_expired else _status(is_active),
        "issued_at": token.issued_at,
        "expires_at": token.expires_at,
    }


def _status(is_active: bool) -> str:
    return gettext("Active") if is_active else gettext("Disabled")


ACCESS = Report(
    _("Access"),
    _("Who has which access, how that has changed, and who exported what."),
    _("The list of holders is as of now, whatever the days chosen. It leaves out revoked tokens."),
    {
        "holder": Layout(_("Holders"), _HOLDERS, _holders),
        "changes": Layout(
            _("Changes"),
            (WHEN, WHAT, BY, *BEFORE_AND_AFTER, EVENT, BY_ID),
            partial(logged, kinds_on("access")),
        ),
        "sign-ins": Layout(
            _("Sign-ins and lock-outs"),
            (WHEN, WHAT, BY, EVENT, BY_ID),
            partial(logged, kinds_on("sign_ins")),
        ),
        "exports": Layout(
            _("Exports"), (WHEN, WHAT, BY, EVENT, BY_ID), partial(logged, [Exported])
        ),
    },
)
