"""A roulette table, opened with a count."""

from tables.cage.looks import look_at_tray
from tables.core.actor import SYSTEM, Role
from tables.models import Sitting, Table
from tables.play.store.setup import create_table
from tests.cage.counted_table import CountedTable, separate_duties
from tests.dealt_table import acting, hire
from tests.pit.supervisor import Supervisor

ROULETTE = {"kind": "rated", "game": "Roulette", "edge": 2_700, "pace": 40, "box_count": 12}


class RatedTable(CountedTable):
    def __init__(self, code="R1", opener=35_000, **settings):
        separate_duties(False)
        self.code, self.signer, self.boss = code, hire("dealer", Role.DEALER), Supervisor()
        self.dealer, self.pit = acting(self.signer), acting(self.boss.staff)
        self.address = f"/pit/tables/{code}"
        create_table(Table(code=code, **ROULETTE | settings), SYSTEM)
        self.open(opener)

    def shuffle_if_due(self):
        pass

    def rate_in(self, box, average_bet, **typed):
        """The address of the sitting's forms."""
        self.boss.book(f"{self.address}/in", box=box, average_bet=str(average_bet), **typed)
        return f"{self.address}/sittings/{Sitting.objects.latest('id').id}"

    def look(self, worth):
        with self.change() as change:
            return look_at_tray(change, worth * 100)

    def rate_out(self, sitting, chips_out):
        """It answers the question about a large amount, if that is put."""
        is_right = f"{chips_out * 100} True False"
        self.boss.book(f"{sitting}/out", chips_out=str(chips_out), is_right=is_right)
