"""What a file of staff would change. Nobody's password or PIN is ever replaced by one."""

import re
import secrets
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext_noop as _

from tables import names
from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.importing.plan import (
    Plan,
    Secret,
    blamed_on,
    check_form,
    name_in,
    remark,
    yes_or_no,
)
from tables.importing.spreadsheet import Columns, Row, match_key
from tables.log.appending import log_in_office
from tables.log.events import Imported
from tables.models import Staff, Table
from tables.models.staff import STAFF_ROLES
from tables.office.changes import differences, office_locked
from tables.office.staff import details_of, store_staff
from tables.office.staff_pages import StaffForm
from tables.wording.sentences import say
from tables.wording.settings import settings_text

COLUMNS = Columns(
    {
        "name": "full name,employee,employee name,staff name",
        "first name": "given name,forename",
        "last name": "surname,family name",
        "role": "position,job,job title",
        "username": "user,login",
        "badge": "badge number,badge no",
        "pin": "",
        "password": "",
        "tables": "",
        "active": "is active",
    },
    needed=[("name", "role"), ("first name", "last name", "role")],
    most_rows=500,
)
_OTHER_WORDS = {
    "croupier": Role.DEALER,
    **dict.fromkeys(("supervisor", "pitboss", "pitsupervisor", "floorsupervisor"), Role.PIT),
    "cashier": Role.CAGE,
    "admin": Role.ADMINISTRATOR,
}


class PlannedStaff(NamedTuple):
    row: int
    staff: int | None
    before: dict[str, Any]
    after: dict[str, Any]
    password: str
    pin: str


class StaffImport:
    def __init__(self, plan: Plan, _columns: list[str]) -> None:
        self.plan, self.steps = plan, list[PlannedStaff]()
        self._staff = list(Staff.objects.all())
        self._codes = set(Table.objects.values_list("code", flat=True))
        self._seen: dict[tuple[str, object], int] = {}

    def take(self, row: Row) -> None:
        staff = self._who(row)
        before = details_of(staff) if staff else {}
        password, pin = row.cells.get("password", ""), row.cells.get("pin", "")
        typed = {"is_active": True, "tables": [], **before, **self._details(row)}
        typed.setdefault("username", names.latin_words(name_in(row)).replace(" ", ".")[:40])
        credentials = {} if staff else {"new_password": password, "new_pin": pin}
        form = StaffForm(typed | credentials, instance=staff and Staff.objects.get(id=staff.id))
        check_form(form)
        after = form.details() | {"tables": sorted(typed["tables"])}
        self._check_once(row, after, staff)
        _check_can_work(after, staff, pin)
        if staff and (password or pin):
            self.plan.note(_("Those who are already on the staff keep their password and PIN."))
        if after == before:
            self.plan.unchanged += 1
            return
        self._describe(row, before, after)
        given = ("", "") if staff else (password, pin)
        self.steps.append(
            PlannedStaff(row.number, staff.id if staff else None, before, after, *given)
        )

    def apply(self, by: Actor, summary: Imported) -> None:
        steps = [step if step.staff else self._with_credentials(step) for step in self.steps]
        hashes = [make_password(step.password or None) for step in steps]
        with office_locked():
            log_in_office(by, summary)
            # Administrators first, so that a file may replace the last one.
            for step, hash_ in sorted(
                zip(steps, hashes, strict=True),
                key=lambda each: each[0].after["role"] != Role.ADMINISTRATOR,
            ):
                with blamed_on(step.row):
                    if step.staff and details_of(Staff.objects.get(id=step.staff)) != step.before:
                        raise Refusal(_("Somebody has just changed this person. Try again."))
                    store_staff(by, step.staff, step.after, hash_, step.pin)

    def _who(self, row: Row) -> Staff | None:
        """The person whom a row names: by username, or else by badge, or else by name."""
        username, badge = row.cells.get("username", "").lower(), row.cells.get("badge", "")
        name = names.name_key(name_in(row))
        if username:
            return next((each for each in self._staff if each.username == username), None)
        for staff in self._staff:
            if badge.lstrip("0") == str(staff.badge):
                # Badges are handed on, and the newcomer must not get the account with it.
                if names.name_key(staff.name) != name:
                    sentence = _("{name} has badge {badge}. To rename them, give their username.")
                    raise Refusal(sentence, name=staff.name, badge=badge)
                return staff
        namesakes = [each for each in self._staff if names.name_key(each.name) == name]
        if len(namesakes) > 1 or (namesakes and badge and namesakes[0].badge):
            raise Refusal(_("Somebody on the staff has this name. Give the username."))
        return namesakes[0] if namesakes else None

    def _details(self, row: Row) -> dict[str, Any]:
        """The details that a row gives. An empty cell changes nothing."""
        details: dict[str, Any] = {"name": name_in(row), "role": _role(row.cells.get("role", ""))}
        details |= {name: row.cells[name] for name in ("username", "badge") if name in row.cells}
        if (is_active := yes_or_no(row, "active")) is not None:
            details["is_active"] = is_active
        if text := row.cells.get("tables"):
            codes = set(re.split(r"[\s,;/]+", text.upper())) - {""}
            details["tables"] = [] if codes == {"ALL"} - self._codes else sorted(codes)
            if unknown := set(details["tables"]) - self._codes:
                sentence = _("There is no table {code}. Import the tables first.")
                raise Refusal(sentence, code=min(unknown)[:20])
        return details

    def _check_once(self, row: Row, after: dict[str, Any], staff: Staff | None) -> None:
        marks = {_("username"): after["username"], _("badge"): after["badge"], _("person"): staff}
        for what, value in marks.items():
            first = self._seen.setdefault((what, value), row.number)
            if value and first != row.number:
                raise Refusal(_("Row {row} has the same {what}."), row=first, what=say(what))

    def _describe(self, row: Row, before: dict[str, Any], after: dict[str, Any]) -> None:
        plan, who = self.plan, f"{after['name']} ({after['username']})"
        role, where = Role(after["role"]).label, ", ".join(after["tables"]) or say(_("every table"))
        if not before:
            plan.added += 1
        else:
            plan.changed += 1
            was, now = map(settings_text, differences(before, after).values())
            sentence = _("{who}: from {before} to {after}.")
            plan.changes.append(remark(row, sentence, who=who, before=was, after=now))
        if not before and not after["is_active"]:
            plan.additions.append(remark(row, _("{who}, inactive"), who=who))
        elif _gains_access(before, after):
            sentence = _("{who} gets the role {role}, at {where}.")
            plan.grave.append(remark(row, sentence, who=who, role=role, where=where))

    def _with_credentials(self, step: PlannedStaff) -> PlannedStaff:
        """Makes whatever the person needs to work, and the file does not give."""
        role, badge = step.after["role"], step.after["badge"]
        signs_in = role != Role.DEALER or not badge
        password = _new_password() if signs_in and not step.password else ""
        needs_pin = badge and role in (Role.DEALER, Role.PIT) and not step.pin
        pin = f"{secrets.randbelow(10**6):06}" if needs_pin else ""
        if password or pin:
            made = Secret(step.after["name"], step.after["username"], password, badge, pin)
            self.plan.secrets.append(made)
        return step._replace(password=step.password or password, pin=step.pin or pin)


def _role(text: str) -> str:
    roles = {
        match_key(str(name)): role for role in STAFF_ROLES for name in (role.value, role.label)
    }
    if role := (_OTHER_WORDS | roles).get(match_key(text)):
        return role.value
    sentence = _("“{text}” is not a role. The roles are: {roles}.")
    raise Refusal(sentence, text=text[:40], roles=", ".join(str(it.label) for it in STAFF_ROLES))


def _check_can_work(after: dict[str, Any], staff: Staff | None, pin: str) -> None:
    if after["role"] in (Role.ADMINISTRATOR, Role.SURVEILLANCE) and after["tables"]:
        raise Refusal(_("This role covers every table, so give it none."))
    if not staff and pin and after["badge"] is None:
        raise Refusal(_("A PIN is typed with a badge number, and there is none."))
    if staff and after["role"] != Role.DEALER and not staff.has_usable_password():
        raise Refusal(_("This role signs in, so first set a password on the person's page."))


def _gains_access(before: dict[str, Any], after: dict[str, Any]) -> bool:
    if not before or after["role"] != before["role"] or after["is_active"] > before["is_active"]:
        return True
    had, has = set(before["tables"]), set(after["tables"])
    return bool(had) and not (has and has <= had)


def _new_password() -> str:
    """A password that is easy to read out, and 70 bits strong."""
    letters = "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz2345678") for _letter in range(15))
    return "-".join(letters[start : start + 5] for start in (0, 5, 10))
