"""A table opened with a count, and the supervisor's side of it. Amounts are whole units."""

from tables.cage import counts, drops, goodwill, periods, slips
from tables.incidents.writing import Addition, open_incident
from tables.models import Casino, Incident, Slip, Staff
from tables.play.store.change import changing
from tests.dealt_table import DealtTable

#: Rounds of one box, in either game once `DealtTable.round` has turned any hole card.
PLAYER_WINS = "TS 9D QH stand 8C"
PLAYER_LOSES = "TS 9D 7H stand QC"


def chips(worth):
    return {50: round(worth * 100)}


def separate_duties(are_on):
    duties = dict.fromkeys(("cage_signs", "count_room", "blind_counts"), are_on)
    Casino.objects.update_or_create(id=1, defaults=duties)


class CountedTable(DealtTable):
    """One supervisor does everything here, until a test turns the separate duties on."""

    def __init__(self, code="T1", opener=35_000, **settings):
        separate_duties(False)
        super().__init__("free_bet", code, is_open=False, **settings)
        self.signer = Staff.objects.get(username="dealer")
        if opener is not None:
            self.open(opener)

    @property
    def expected(self):
        with self.change() as change:
            return periods.expected_tray(change) / 100

    def change(self, by=None):
        return changing(self.code, by or self.pit)

    def open(self, worth, note=""):
        count = self._count(counts.open_with_count, worth, note)
        self.shuffle_if_due()
        return count

    def spot(self, worth):
        return self._count(counts.spot_count, worth, "")

    def hand_over(self, worth, note=""):
        return self._count(counts.hand_over, worth, note)

    def close(self, worth, note=""):
        return self._count(counts.close_with_count, worth, note)

    def drop(self, closer, amount, reason="", paper=0):
        with self.change() as change:
            return drops.enter_drop(change, closer, amount * 100, reason, paper * 100)

    def fill(self, worth, kind=Slip.Kind.FILL, cashier="Cashier"):
        with self.change() as change:
            return slips.write_slip(
                change, kind, chips(worth), self.signer, cashier=cashier, runner="Runner"
            )

    def credit(self, worth):
        return self.fill(worth, Slip.Kind.CREDIT)

    def void_slip(self, slip, witness=None):
        with self.change() as change:
            slips.void_slip(change, slip.number, witness or self.signer, "Wrong table")

    def dispute(self, text="Says that she stood", **said):
        first = Addition(text, **said)
        return open_incident(self.pit, Incident.Kind.DISPUTE, first, table_code=self.code)

    def goodwill(self, dispute, amount, move=goodwill.pay, witness=None):
        with self.change() as change:
            return move(change, dispute.number, round(amount * 100), witness or self.signer)

    def void_goodwill(self, payment, witness=None):
        with self.change() as change:
            goodwill.void(change, payment.id, witness or self.signer)

    def buy_in(self, box, amount, **fields):
        self.send("buy_in", box=box, amount=str(amount), **fields)

    def put_right(self, type_, **fields):
        """One supervisor asks, and another approves."""
        self.send(type_, self.pit, reason="Seen on camera", **fields)
        self.send("approve", self.other_pit, request=self.view()["console"]["request"]["request"])

    def _count(self, take, worth, note):
        with self.change() as change:
            return take(change, chips(worth), self.signer, note)
