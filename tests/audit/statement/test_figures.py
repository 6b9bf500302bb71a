"""A statement agrees with the ledger, and with the figures by which limits are judged."""

from datetime import date
from decimal import Decimal

import pytest

from tables.audit import locking
from tables.core.actor import SYSTEM
from tables.models import LedgerEntry, Player, Sitting
from tables.models.ledger import Account
from tables.models.player_limit import Limit
from tables.players.limits.setting import set_limits
from tables.players.limits.standing import standing_of
from tables.players.merging import merge, undo_merge
from tests.audit.history import FREE_SPLIT, LOSS, WIN, change_card, put_right, report, set_up_casino
from tests.cage.counted_table import CountedTable
from tests.dealt_table import DealtTable, signed
from tests.pit.rated.rated_table import RatedTable

pytestmark = pytest.mark.database
FIGURES = ("buy_ins", "staked", "net", "minutes")


def rows_of(name, **criteria):
    return report("statement", player_id=Player.objects.get(name=name).id, **criteria)


def statement(name="Ada", **criteria):
    """Buy-ins, stakes, net and minutes, by month and day."""
    rows = rows_of(name, **criteria)
    return {row["day"][5:]: tuple(Decimal(row[key]) for key in FIGURES) for row in rows}


def won_by_the_ledger(name):
    """All that left the felt for their balance, less all that went the other way."""
    entries = LedgerEntry.objects.filter(sitting__player__name=name)
    signs = {(Account.FELT, Account.BALANCE): 1, (Account.BALANCE, Account.FELT): -1}
    return (
        Decimal(sum(it.amount * signs.get((it.source, it.destination), 0) for it in entries)) / 100
    )


@pytest.mark.parametrize("kind", ["credit", "chip"])
def test_every_kind_of_wager_and_amendment_is_counted_once(clock, kind):
    clock("2026-03-01 12:00")
    options = {"bets_per_box": 2, "hole_card": False, "side_bets": ["any_pair"]}
    table = DealtTable("classic", kind=kind, options=options)
    table.send("buy_in", box=1, amount="900", player="Ada")
    table.send("reverse_buy_in", box=1, amount="900", **signed(table.pit))
    table.send("buy_in", box=1, amount="500")
    table.send("buy_in", box=1, place=2, amount="300", player="Ben")
    staked = net = 0

    def check(more_staked, more_net):
        nonlocal staked, net
        staked, net = staked + more_staked, net + more_net
        assert statement() == {"03-01": (500, staked, net, 0)}
        assert kind == "chip" or won_by_the_ledger("Ada") == net
        table.shuffle_if_due()

    table.round("6S 9D 5H double TC 8C")
    check(20, 20)
    table.bet()
    table.send("bet", box=1, place=2, bet="40")
    table.deal("8S 7D 8H split TS stand 9C stand TC next")
    check(20, 10)
    assert statement("Ben") == {"03-01": (300, 80, 40, 0)}
    table.bet(1, 20, any_pair=5)
    table.deal("TS AD 9H")
    table.send("insure", box=1)
    table.deal("next stand KC next")
    check(35, -20 - 5 + 20)
    table.round(WIN)
    check(10, 10)
    change_card(table, 4, 2, "6H")
    check(0, -20)
    put_right(table, "void", round=1)
    check(-20, -20)
    table.bet(1, 50)
    table.deal("TS 9D")
    assert statement() == {"03-01": (500, staked, net, 0)}


def test_tips_and_free_bets_are_none_of_the_players_stakes(clock):
    clock("2026-03-01 12:00")
    credit, table = DealtTable(code="T2", kind="credit"), DealtTable()
    credit.send("buy_in", box=1, amount="500", player="Ada")
    credit.send("tip", credit.seat(1), box=1, amount="7")
    table.send("seat_player", box=1, player="Ada")
    table.send("bet", box=1, bet="10", for_dealer="5")
    table.deal(f"{FREE_SPLIT} next")
    assert statement() == {"03-01": (500, 10, 30, 0)}


def test_a_person_is_one_through_moves_spellings_and_merges_as_their_limits_are(clock):
    clock("2026-03-01 12:00")
    first, _second, chips = (
        CountedTable(code, kind=kind)
        for code, kind in (("T1", "credit"), ("T2", "credit"), ("T3", "chip"))
    )
    first.buy_in(1, 500, player="Zoë King")
    first.round(LOSS, {1: 30})
    clock("2026-03-01 12:10")
    move = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}/move"
    RatedTable().boss.book(move, to="T2", box=1)
    chips.buy_in(1, 100, player="ZOE  king")
    chips.buy_in(2, 50, player="Lady K")
    chips.round(LOSS, {2: 20})
    clock("2026-03-01 12:45")
    assert statement("Zoë King") == {"03-01": (600, 30, -30, 45)}

    zoe, lady = (Player.objects.get(name=name) for name in ("Zoë King", "Lady K"))
    link = merge(SYSTEM, lady.id, zoe.id)
    assert statement("Zoë King") == statement("Lady K") == {"03-01": (650, 50, -50, 45)}
    limits = {
        Limit.BUY_IN_PER_DAY: 900_000,
        Limit.LOSS_PER_DAY: 900_000,
        Limit.MINUTES_PER_DAY: 600,
    }
    set_limits(SYSTEM, zoe, limits, may_loosen=True)
    assert [gauge.used for gauge in standing_of(zoe)] == [65_000, 5_000, 45]

    undo_merge(SYSTEM, link.id, "Sisters")
    assert statement("Lady K") == {"03-01": (50, 20, -20, 35)}


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 7, 23), (10, 31, 25)])
def test_time_is_split_at_the_days_end_through_a_change_of_the_clocks(clock, month, day, hours):
    set_up_casino(time_zone="America/New_York")
    short_or_long = date(2026, month, day)
    before, after = (date.fromordinal(short_or_long.toordinal() + step) for step in (-1, 1))
    clock(f"{short_or_long} 05:30")
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100", player="Ada")
    table.bet()
    table.deal("TS 9D")
    clock(f"{short_or_long} 06:01")
    table.deal("QH stand 8C next")
    clock(f"{after} 06:20")
    table.send("cash_out", box=1)
    clock(f"{after} 23:00")
    assert statement() == {
        f"{before:%m-%d}": (100, 10, 10, 30),
        f"{short_or_long:%m-%d}": (0, 0, 0, hours * 60),
        f"{after:%m-%d}": (0, 0, 0, 20),
    }
    one_day = statement(first_day=short_or_long, last_day=short_or_long)
    assert one_day == {f"{short_or_long:%m-%d}": (0, 0, 0, hours * 60)}


def test_a_day_at_a_rated_table_is_marked_as_an_estimate(clock):
    clock("2026-03-01 12:00")
    dealt, rated = CountedTable(), RatedTable()
    dealt.buy_in(1, 100, player="Ada")
    dealt.round(WIN)
    dealt.send("cash_out", box=1)
    clock("2026-03-02 12:00")
    sitting = rated.rate_in(1, 25, player="Ada", cash="500")
    clock("2026-03-02 13:30")
    rated.boss.book(f"{sitting}/out", chips_out="350")
    assert statement() == {"03-01": (100, 10, 10, 0), "03-02": (500, 25 * 60, -150, 90)}
    assert [row["basis"] for row in rows_of("Ada")] == ["Dealt", "Estimate"]


def test_a_locked_day_is_as_it_was_until_it_is_corrected_and_then_says_so(clock):
    clock("2026-03-01 12:00")
    table = CountedTable()
    table.buy_in(1, 100, player="Ada")
    table.round(WIN)
    table.drop(table.close(table.expected), 100)
    clock("2026-03-02 12:00")
    locking.lock_day(table.auditor, date(2026, 3, 1))
    assert statement() == {"03-01": (100, 10, 10, 0)}
    table.open(34_890)
    locking.consent(table.auditor, date(2026, 3, 1), "T1", "round", "Seen on camera")
    change_card(table, 1, 2, "6H")
    (row,) = rows_of("Ada")
    assert row["net"] == "-10.00"
    assert "T1" in row["changed_since_locked"]
