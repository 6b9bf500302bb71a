"""A casino that has a row of every record, each made by its own service."""

from datetime import timedelta
from unittest.mock import patch

import msgspec
from django.utils import timezone

from casino.demo import pit_boss
from tables.access.pairing import Place, issue_code
from tables.access.tokens import issue_token
from tables.audit import locking
from tables.audit.archiving import archive_table
from tables.blackjack.rules.side_bet_library import LIBRARY
from tables.cage import fills, goodwill
from tables.cage.slips import void_slip
from tables.core.actor import SYSTEM, Role
from tables.forms.fields import today
from tables.incidents.writing import Addition, open_incident
from tables.log.packing import pack_next
from tables.manager.explanations.writing import explain
from tables.models import Consent, Incident, Player, RuleSet, Sitting, Slip
from tables.models.player_limit import Limit
from tables.office import own_side_bets
from tables.office.casino_settings import configure_casino
from tables.office.rule_sets import versions
from tables.office.staff import save_staff
from tables.pit.players import seats
from tables.pit.rated import switching
from tables.play.store import paperwork, terms
from tables.play.store.change import changing
from tables.players import excluding, merging, records
from tables.players.exclusions import Match
from tables.players.limits.setting import set_limits
from tables.summaries.explanations.figures import MonthFigures
from tables.summaries.explanations.months import GameMonth
from tables.surveillance import watch_list
from tables.surveillance.cases import Case
from tests.audit.proof.tampering import FREE_DOUBLE, LOSS
from tests.cage.counted_table import CountedTable, chips
from tests.dealt_table import DealtTable, acting, hire
from tests.importing.files import bring_in
from tests.pit.rated.rated_table import RatedTable


def a_shift_with_every_kind_of_row():
    table = DealtTable("free_bet", kind="credit", is_open=False)
    DealtTable("classic", "T2", is_open=False)
    pit_boss.open_for_play("T1", is_robots=False)
    for box, name in ((1, "Ada"), (2, "Ben")):
        table.send("buy_in", box=box, amount="100", player=name)
    table.round(FREE_DOUBLE)
    table.send("shuffle")
    table.round(LOSS)
    with changing("T1", pit_boss.SUPERVISOR) as change:
        for kind in (Slip.Kind.FILL, Slip.Kind.FILL, Slip.Kind.CREDIT):
            pit_boss.move_chips(change, kind, {500: 5000}, change.table.dealer)
    pit_boss.do_the_rest("T1", table.row.dealer)
    with changing("T1", table.pit) as change:
        void_slip(change, 2, hire("cashier", Role.CAGE), "Never arrived")
        fills.cancel_fill(change, fills.request_fill(change, {500: 500}).id, "Wrong table")
    dispute = open_incident(table.pit, Incident.Kind.DISPUTE, Addition("Says he stood"))
    with changing("T1", table.pit) as change:
        dealer = change.table.dealer
        goodwill.void(change, goodwill.pay(change, dispute.number, 5000, dealer).id, dealer)
        goodwill.pay(change, dispute.number, 2500, dealer)
    table.send("tip", table.pit, box=1, amount="5")
    table.send("cash_out", box=1)
    table.send("send_to_cage", table.pit, box=2)
    with changing("T1", table.pit) as change:
        sitting = Sitting.objects.get(player__name="Ada")
        seats.tie(change, sitting.id, Sitting.objects.get(player__name="Ben").player, "Swapped")
    pit_boss.close_for_the_day("T1")
    return table


def fill_the_tables_logs():
    a_shift_with_every_kind_of_row()
    rated = RatedTable()
    rated.rate_in(1, 25)
    rated.look(34_000)
    DealtTable("free_bet", "T3").round(LOSS)
    assert list(archive_table("T3", timezone.now()))
    DealtTable("free_bet", "T4").round(LOSS)
    pack_next("T4")
    undealt = CountedTable("T5")
    with undealt.change() as change:
        switching.to_rated(change, chips(35_000), undealt.signer, "Dead reader", {})
    undealt.spot(35_100)


def fill_the_office():
    table = DealtTable("free_bet", kind="credit")
    DealtTable("classic", "T2", is_open=False)
    pit, past = table.pit, today() - timedelta(days=2)
    configure_casino(SYSTEM, {"name": "The Grand"})
    details = {"username": "ana", "name": "Ana", "role": "pit", "badge": 77, "tables": ["T1"]}
    save_staff(SYSTEM, None, details, "a long password", "135790")
    issue_token(SYSTEM, Role.PIT, "Dashboard")
    issue_code(pit, Place(Role.SEAT, "T1", 2))

    bring_in("players", "card number,name,excluded\n42,Eve Stone,self\n43,Eva Stone,no\n")
    bring_in("chips", "tag,value\nE004010011223301,5\nE004010011223302,25\n")
    bring_in("chips", "tag,value\nE004010011223303,100\n")
    for box, name in ((1, "Bill"), (2, "William")):
        table.send("buy_in", box=box, amount="100", player=name)
    bill, william, eve, eva = (
        Player.objects.get(name=name) for name in ("Bill", "William", "Eve Stone", "Eva Stone")
    )
    excluding.clear(pit, eva, [Match(eve.exclusions.get())])
    merging.merge(pit, bill.id, william.id)
    set_limits(pit, william, {Limit.LOSS_PER_DAY: 50_000})
    records.identify(pit, william.id, "passport", {"born": past.replace(1980, 5, 17)})
    sitting = william.sittings.get()
    watch_list.begin(pit, william)
    watch_list.acknowledge(pit, sitting)
    Case.at(sitting).add_note(pit, "Raises with the count")
    spoken = Addition("Raises when he loses", "Camera 4", william, "Went home", today())
    open_incident(pit, Incident.Kind.CONVERSATION, spoken, table_code="T1")

    for day in (past, past - timedelta(days=1)):
        locking.lock_day(table.auditor, day)
    locking.consent(table.auditor, past, "T1", "drop", "A note was stuck")
    with changing("T1", pit) as change:
        paperwork.admit(change, [past], Consent.Change.DROP)

    figures = MonthFigures(3, 1_000, 500, 3, 3_000, 450, 150, None, 350, 0, 0, 0, True)
    month = GameMonth(past.replace(day=1), "Blackjack", figures, True, [])
    explain(acting(hire("manager", Role.MANAGER)), month, "One guest lost heavily")

    with patch.object(terms, "players_gains", return_value={"main": 1.0}):
        DealtTable("classic", "T9", is_open=False)
    own_side_bets.save(SYSTEM, msgspec.structs.replace(LIBRARY["any_pair"], name="Twins"))
    for name, favours_player in (("Unused", ()), ("Generous", ("main",))):
        with patch.object(versions, "wagers_favouring_the_player", return_value=favours_player):
            versions.save_or_propose(pit, RuleSet(name=name, game="classic"))
    return table
