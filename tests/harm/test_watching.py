"""Signs of harm, from real play to the pit's alerts."""

import pytest

from tables.core.actor import SYSTEM, Role
from tables.harm import tasks
from tables.harm.visits import presences_with
from tables.harm.watching import look_for_signs
from tables.jobs.clock_watch import confirm_clock
from tables.jobs.worker import run_due_jobs
from tables.models import Alert, Incident, LedgerEntry, Sitting
from tables.models.clock import trusted_now
from tables.pit.alerts import acknowledge
from tables.players import merging, records
from tests.dealt_table import PIN, DealtTable, hire, signed
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor
from tests.players.limits.guest import LOSES, WINS, alerts, house, limit, used
from tests.queries import queries_of

pytestmark = pytest.mark.database
ADA = "Ada Núñez"
AGAIN = "{} has bought in again {} times in this visit, each after losing, for {}.00."
CLIMBING = (
    f"{ADA} has raised their top stake 4 times running, each after a loss, to 160.00. "
    "They began at about 20.00."
)


class Guest:
    """Each thing that they do takes a minute."""

    def __init__(self, server, table, name=ADA, box=1):
        self.server, self.table, self.name, self.box = server, table, name, box

    def buys(self, amount=100):
        self.server.wait(minutes=1)
        self.table.send("buy_in", box=self.box, amount=str(amount), player=self.name)

    def bets(self, *amounts, steps=LOSES):
        for amount in amounts:
            self.server.wait(minutes=1)
            self.table.round(steps, {self.box: amount})

    def loses_buy_ins(self, times):
        for _each in range(times):
            self.buys()
            self.bets(100)

    def leaves(self, **away):
        self.table.send("cash_out", box=self.box)
        self.server.wait(**away or {"minutes": 1})

    def forms_a_habit(self, visits=8):
        """Of losing 50 in an hour."""
        for _each in range(visits):
            self.buys()
            self.bets(50)
            self.server.wait(minutes=59)
            self.leaves(days=1)


def told():
    look_for_signs()
    return alerts("harm")


def void(table, number):
    table.send("void", table.pit, reason="Seen on camera", round=number)
    table.send("approve", table.other_pit, request=table.view()["console"]["request"]["request"])


@pytest.fixture
def guest(server, chip):
    return Guest(server, chip)


def test_nothing_is_looked_for_until_the_casino_chooses(guest):
    guest.loses_buy_ins(4)
    for is_on in (False, True):
        house(watches_for_harm=is_on)
        tasks.watch_for_harm()
        run_due_jobs()
        assert len(alerts("harm")) == is_on


def test_a_sign_is_raised_once_in_a_visit_and_again_in_the_next(guest, ada):
    guest.loses_buy_ins(3)
    assert told() == []
    guest.loses_buy_ins(1)
    assert told() == told() == [AGAIN.format(ADA, 3, 300)]
    guest.loses_buy_ins(1)
    assert told() == [AGAIN.format(ADA, 4, 400)]
    alert = Alert.objects.get(kind="harm")
    assert (alert.link, alert.subject[1]) == (f"/pit/players/{ada.id}", str(ada.sittings.get().id))
    acknowledge(alert, guest.table.pit)
    guest.leaves(minutes=110)
    guest.loses_buy_ins(4)
    assert told() == []
    guest.leaves(hours=2)
    guest.loses_buy_ins(4)
    assert told() == [AGAIN.format(ADA, 3, 300)]


def test_a_conversation_begins_from_a_sign(guest, ada):
    guest.loses_buy_ins(4)
    (sign,) = told()
    address = f"/pit/incidents/new?alert={Alert.objects.get(kind='harm').id}"
    assert sign in Supervisor().book(address, outcome="Took a break")
    assert (Incident.objects.get().player, told()) == (ada, [])


def test_a_visit_and_its_alert_follow_a_person_over_tables_and_merges(server, guest, credit, ada):
    guest.loses_buy_ins(2)
    guest.leaves()
    elsewhere = Guest(server, credit, "Mrs Lovelace")
    elsewhere.loses_buy_ins(2)
    assert told() == []
    merging.merge(SYSTEM, Sitting.objects.latest("id").player_id, ada.id)
    assert told() == [AGAIN.format(ADA, 3, 300)]
    sitting = Sitting.objects.latest("id").id
    Supervisor().book(f"/pit/tables/C1/sittings/{sitting}/move", to="T1", box=2)
    assert told() == [AGAIN.format(ADA, 3, 300)]
    assert Alert.objects.get(kind="harm").table_id == "T1"


def test_two_records_alerts_become_one_when_they_are_merged(server, guest, credit, ada):
    twin = records.save_player(SYSTEM, None, {"name": "Mrs Lovelace"})
    for each in (guest, Guest(server, credit, twin.name)):
        each.loses_buy_ins(4)
    assert len(told()) == 2
    merging.merge(SYSTEM, twin.id, ada.id)
    assert told() == [AGAIN.format(ADA, 7, 700)]


def test_somebody_unnamed_is_judged_on_one_sitting(server, chip):
    stranger = Guest(server, chip, "", box=3)
    stranger.loses_buy_ins(4)
    assert told() == [AGAIN.format("The unnamed player at seat 3", 3, 300)]
    chip.send("seat_player", box=3, player=ADA)
    assert told() == [AGAIN.format(ADA, 3, 300)]


def test_a_reversed_buy_in_takes_its_alert_back(guest, chip):
    guest.loses_buy_ins(3)
    guest.buys()
    assert told()
    chip.send("reverse_buy_in", entry=LedgerEntry.objects.latest("id").id, **signed(chip.pit))
    assert told() == []
    guest.buys(200)
    assert told() == [AGAIN.format(ADA, 3, 400)]


def test_a_void_takes_an_alert_back_after_the_player_has_gone(guest, chip):
    guest.buys(500)
    guest.bets(10, 20, 40, 80, 160)
    assert told() == [CLIMBING]
    guest.leaves(hours=5)
    void(chip, 3)
    assert told() == []


def test_a_double_is_no_raise(guest):
    guest.buys(500)
    guest.bets(10, 20, 40, 80)
    guest.bets(80, steps="6S 9D 5H TC double 2C")
    assert told() == []


def test_a_stay_and_a_loss_beyond_habit(server, guest):
    guest.forms_a_habit()
    guest.buys(1000)
    guest.bets(295)
    server.wait(hours=3)
    # A seat that nobody has freed is no stay.
    assert told() == []
    guest.bets(5)
    guest.bets(300, steps=WINS)
    assert told() == [
        f"{ADA} has been down 300.00 in this visit. In their last 8 they lost 50.00 at most.",
        f"{ADA} has played for 183 minutes in this visit. "
        "The longest of their last 8 was 60 minutes.",
    ]


def test_a_seat_taken_for_a_moment_is_no_part_of_a_habit(guest):
    guest.forms_a_habit(7)
    guest.buys()
    guest.leaves(days=1)
    guest.buys(1000)
    guest.bets(400)
    assert told() == []


def test_a_rated_table_shows_buy_ins_and_an_estimated_loss(server, guest):
    guest.forms_a_habit()
    rated = RatedTable()
    seat = rated.rate_in(1, 25, player=ADA, cash="50")
    for minutes in (1, 10, 1, 10, 1):
        server.wait(minutes=minutes)
        rated.boss.book(f"{seat}/buy-in", amount="50")
    # Mending the first buy-in does not make it a new one.
    server.wait(minutes=10)
    first = LedgerEntry.objects.filter(table="R1").earliest("id").id
    two = {"badge": hire("other", Role.PIT).badge, "pin": PIN}
    rated.boss.book(f"{seat}/reversal", entry=first, amount="60", **two)
    assert told() == []
    rated.boss.book(f"{seat}/buy-in", amount="50")
    rated.boss.book(f"{seat}/out", chips_out="10")
    assert told() == [
        AGAIN.format(ADA, 3, 150),
        f"{ADA} has been down an estimated 350.00 in this visit. "
        "In their last 8 they lost 50.00 at most.",
    ]


def test_prompt_buy_ins_at_a_rated_table_count_towards_a_limit_but_are_no_sign(server, ada):
    limit(ada, loss_per_day=1_000)
    rated = RatedTable()
    seat = rated.rate_in(1, 25, player=ADA, cash="50")
    for _each in range(4):
        server.wait(minutes=1)
        rated.boss.book(f"{seat}/buy-in", amount="50")
    assert (used(ada), told()) == (200, [])


@pytest.mark.parametrize("days", [30, -30])
def test_a_visit_goes_on_through_a_confirmed_jump_of_the_clock(server, guest, days):
    guest.loses_buy_ins(2)
    guest.leaves()
    server.jump(days=days)
    confirm_clock(SYSTEM, server.shown.date())
    guest.buys()
    (visit,) = presences_with(Sitting.objects.filter(ended_at=None), trusted_now())
    assert len(visit.sittings) == 2


def test_more_seats_take_no_more_queries(server, guest):
    guest.forms_a_habit(1)
    guest.buys()
    guest.bets(200)
    alone, other = queries_of(look_for_signs), DealtTable("classic", "T2")
    for box, name in enumerate(("", "Bo Chen", "Cy Dale", "Di Eze"), start=1):
        Guest(server, other, name, box).buys()
    other.round(LOSES, {2: 50})
    assert queries_of(look_for_signs) == alone
