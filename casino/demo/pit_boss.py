"""The supervisor's and the cage's part in the demo."""

from tables.models import Role, Staff
from tables.play.actor import SYSTEM
from tables.play.change import changing
from tables.play.setup import close_table, open_table

OPENING_TRAY = 3_500_000


def open_for_play(table_code: str, *, is_robots: bool) -> None:
    dealer = _robot_dealer(table_code) if is_robots else Staff.objects.get(username="dealer")
    with changing(table_code, SYSTEM) as change:
        open_table(change, OPENING_TRAY, dealer)


def between_rounds(table_code: str, rounds_dealt: int) -> None:
    """Called by a robot before it takes bets."""


def close_for_the_day(table_code: str) -> None:
    with changing(table_code, SYSTEM) as change:
        close_table(change)


def _robot_dealer(table_code: str) -> Staff:
    details = {"name": f"Robot {table_code}", "role": Role.DEALER, "password": "!"}
    return Staff.objects.get_or_create(username=f"robot-{table_code}", defaults=details)[0]
