"""What a file of staff would change. Nobody's password or PIN is ever replaced by one."""

import re
import secrets
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext_noop as _

from tables.core.actor import Actor, Role
from tables.core.refusal import Refusal
from tables.importing.cells import NAME_PARTS, put_names_together, whole_number
from tables.importing.header import Columns
from tables.importing.plan import Plan, Secret, blamed_on, check_form, remark
from tables.importing.questions import Questions
from tables.importing.spreadsheet import Row
from tables.importing.staff_matching import Roster
from tables.importing.words import YES, Vocabulary, WordColumn, yes_or_no
from tables.log.appending import log_in_office
from tables.log.events import Imported
from tables.models import Staff, Table
from tables.models.staff import STAFF_ROLES
from tables.office.changes import differences, office_locked
from tables.office.staff import check_can_tap_in, check_can_work, details_of, store_staff
from tables.office.staff_pages import StaffForm
from tables.wording.sentences import say
from tables.wording.settings import settings_text

COLUMNS = Columns(
    {
        "name": "full name,employee,employee name,staff name",
        **NAME_PARTS,
        "role": "position,job,job title",
        "username": "user,login",
        "badge": "badge number,badge no,badge id",
        "pin": "",
        "password": "",
        "tables": "",
        "active": "is active",
    },
    needed=[("name", "role"), ("first name", "last name", "role")],
    most_rows=500,
    lists=["tables"],
)
_ROLES = Vocabulary(
    {role.value: role.label for role in STAFF_ROLES},
    {
        Role.DEALER.value: "croupier",
        Role.PIT.value: "supervisor,pit boss,pit supervisor,floor supervisor",
        Role.CAGE.value: "cashier,cage cashier",
        Role.MANAGER.value: "casino manager,general manager,director of table games",
        Role.ADMINISTRATOR.value: "admin",
    },
    _("“{text}” is not a role. Say which it means."),
)
_ACTIVE = yes_or_no(yes="active", no="inactive")
#: These roles sign at a table, with a badge and a PIN.
_SIGNERS = (Role.DEALER, Role.PIT, Role.CAGE)


class PlannedStaff(NamedTuple):
    row: int
    staff: int | None
    before: dict[str, Any]
    after: dict[str, Any]
    password: str
    pin: str


class StaffImport:
    def __init__(self, plan: Plan, questions: Questions, _columns: list[str]) -> None:
        self.plan, self.steps = plan, list[PlannedStaff]()
        self._role = WordColumn("role", _ROLES, questions)
        self._active = WordColumn("active", _ACTIVE, questions)
        self._codes = set(Table.objects.values_list("code", flat=True))
        self._seen: dict[tuple[str, object], int] = {}

    def read(self, rows: Iterator[Row]) -> None:
        put_names_together(every := list(rows))
        self._roster = Roster(every, self._role)
        self.plan.take_each(every, self._take)

    def _take(self, row: Row) -> None:
        if first := self._roster.repeated_by(row):
            self.plan.left.append(remark(row, _("It repeats row {first}."), first=first))
            return
        details, staff = self._details(row), self._roster.person_in(row)
        before = details_of(staff) if staff else {}
        password, pin = row.given("password"), row.given("pin")
        typed = {"is_active": True, "tables": [], **before, **details}
        if "username" not in typed:
            typed["username"] = self._roster.new_username(typed["name"])
        credentials = {} if staff else {"new_password": password, "new_pin": pin}
        form = StaffForm(typed | credentials, instance=staff and Staff.objects.get(id=staff.id))
        check_form(form)
        after: dict[str, Any] = form.details() | {"tables": sorted(typed["tables"])}
        self._check_once(row, after, staff)
        # Somebody new is given a password if they need one.
        has_password = not staff or staff.has_usable_password()
        check_can_work(after, has_new_pin=bool(pin) and not staff, has_password=has_password)
        if staff and after != before:
            check_can_tap_in(after["role"], after["is_active"], after["badge"], staff.pin_hash)
        if staff and (password or pin):
            self.plan.note(_("Those who are already on the staff keep their password and PIN."))
        if not staff and after["role"] in (Role.PIT, Role.CAGE) and after["badge"] is None:
            self.plan.note(_("Supervisors and cashiers with no badge get no PIN, and cannot sign."))
        if after == before:
            self.plan.unchanged += 1
            return
        self._describe(row, before, after)
        given = ("", "") if staff else (password, pin)
        self.steps.append(
            PlannedStaff(row.number, staff.id if staff else None, before, after, *given)
        )

    def apply(self, by: Actor, summary: Imported) -> None:
        taken = {*Staff.objects.values_list("badge", flat=True)}
        taken |= {step.after["badge"] for step in self.steps}
        free = (number for number in count(1) if number not in taken)
        steps = [step if step.staff else self._with_credentials(step, free) for step in self.steps]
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

    def _details(self, row: Row) -> dict[str, Any]:
        """The details that a row gives. An empty cell changes nothing."""
        details: dict[str, Any] = {"name": row.cells["name"], "role": self._role.meaning_in(row)}
        marks = {"username": row.given("username"), "badge": whole_number(row.given("badge"))}
        details |= {name: text for name, text in marks.items() if text}
        if active := self._active.meaning_in(row):
            details["is_active"] = active == YES
        if text := row.cells.get("tables"):
            codes = set(re.split(r"[\s,;/|]+", text.upper())) - {""}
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

    def _with_credentials(self, step: PlannedStaff, badges: Iterator[int]) -> PlannedStaff:
        """Makes whatever the person needs to work, and the file does not give."""
        role, badge = step.after["role"], step.after["badge"]
        signs_in = role != Role.DEALER or not badge
        if role == Role.DEALER and badge is None:
            step = step._replace(after=step.after | {"badge": (badge := next(badges))})
        password = _new_password() if signs_in and not step.password else ""
        needs_pin = badge and role in _SIGNERS and not step.pin
        pin = f"{secrets.randbelow(10**6):06}" if needs_pin else ""
        if password or pin:
            made = Secret(step.after["name"], step.after["username"], password, badge, pin)
            self.plan.secrets.append(made)
        return step._replace(password=step.password or password, pin=step.pin or pin)


def _gains_access(before: dict[str, Any], after: dict[str, Any]) -> bool:
    if not before or after["role"] != before["role"] or after["is_active"] > before["is_active"]:
        return True
    had, has = set(before["tables"]), set(after["tables"])
    return bool(had) and not (has and has <= had)


def _new_password() -> str:
    """A password that is easy to read out, and 70 bits strong."""
    letters = "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz2345678") for _letter in range(15))
    return "-".join(letters[start : start + 5] for start in (0, 5, 10))
