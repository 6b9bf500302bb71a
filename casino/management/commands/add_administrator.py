import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.core.management import CommandError

from casino.management.command import CasinoCommand
from casino.storage import schema
from tables.core.actor import SYSTEM, Role
from tables.models import Staff
from tables.office.staff import save_staff
from tables.office.staff_pages import StaffForm


class Command(CasinoCommand):
    help = "Adds an administrator. Asks for the password, or reads it from standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", type=str.lower)
        parser.add_argument("--name", help="the person's name, as the log will show it")
        parser.add_argument(
            "--reset",
            action="store_true",
            help="make somebody who exists an active administrator, with a new password",
        )

    def handle(self, *_args: Any, username: str, name: str, reset: bool, **_options: Any) -> None:
        schema.open_for_use()
        staff = Staff.objects.filter(username=username).first()
        if staff and not reset:
            raise CommandError(f"{username} exists. Use --reset for a new password.", returncode=2)
        if reset and not staff:
            raise CommandError(f"Nobody has the username {username}.", returncode=2)
        password = _read_password()
        details = {
            "username": username,
            "name": name or (staff.name if staff else username),
            "badge": staff.badge if staff else None,
            "role": Role.ADMINISTRATOR.value,
            "is_active": True,
        }
        form = StaffForm({**details, "new_password": password}, instance=staff)
        if not form.is_valid():
            faults = (f"{form[field].label}: {why[0]}" for field, why in form.errors.items())
            raise CommandError(" ".join(faults), returncode=2)
        staff = save_staff(SYSTEM, staff.id if staff else None, form.details(), password)
        self.stderr.write(f"{staff.name} can now sign in as {staff.username}.")


def _read_password() -> str:
    if sys.stdin.isatty():
        password = getpass("Password: ")
        if password != getpass("Password again: "):
            raise CommandError("The two passwords do not match.", returncode=2)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    if not password:
        raise CommandError("The password is empty.", returncode=2)
    return password
