"""A chip table whose server has been lost, and the lines of its paper form."""

from datetime import date

from tables.cage.win import takings_between
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.pit.supervisor import Supervisor

FIRST, SECOND = date(2026, 3, 1), date(2026, 3, 2)
COUNTS, LINES = "/pit/tables/T1/outage", "/pit/tables/T1/outage/lines"
TIMES = {"day": "2026-03-01", "since": "13:00", "until": "14:00"}


def line(part, number, **columns):
    return {f"{part}-{number}-{name}": str(value) for name, value in columns.items()}


def player(number=1, **columns):
    usual = {"seat": 1, "name": "0042", "came": "13:05", "left": "13:50"}
    return line("player", number, **usual | {"average_bet": 50, "chips_out": 600} | columns)


def buy_in(number=1, **columns):
    return line("buy_in", number, **{"seat": 1, "at": "13:10", "amount": 1000} | columns)


def slip(number=1, **columns):
    usual = {"serial": "A-101", "at": "13:30", "kind": "fill", "chip_2500": 5000}
    people = {"cashier": "Cy", "runner": "Rui", "dealer": "Dealer"}
    return line("slip", number, **usual | people | columns)


def books(day=FIRST):
    """The win, the dealt win, the variance and the rated win."""
    (row,) = takings_between(day, day)
    return [(each or 0) / 100 for each in (row.win, row.dealt_win, row.variance, row.rated_win)]


class LostTable(CountedTable):
    """One round has won 100, so the tray holds 35,100."""

    def __init__(self, clock):
        super().__init__()
        self.round(PLAYER_LOSES, {1: 100})
        clock(1, "14:05")

    @property
    def boss(self):
        """Signed in afresh, since days may have passed."""
        return Supervisor()

    def counts(self, last, first=35_100, **times):
        return TIMES | times | {"first-chip_50": str(first), "last-chip_50": str(last)}

    def count(self, last, first=35_100, **times):
        said = self.boss.book(COUNTS, **self.counts(last, first, **times))
        self.shuffle_if_due()
        return said

    def enter(self, typed):
        return self.boss.book(LINES, **typed)

    def refused(self, typed):
        """The page's errors, and then those of its lines."""
        answer = self.boss.post(LINES, self.boss.typed(LINES, **typed))
        form = answer.context["form"]
        lines = [it.why_not for _part, lines in form.parts for it in lines]
        return " ".join([self.boss.refused(LINES, **typed), *filter(None, lines)])
