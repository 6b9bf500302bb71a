"""An eventful day, so that the pages have something of every kind to show."""

from tables.core.actor import SYSTEM
from tables.models import Assessment, Player, Staff
from tables.office.casino_settings import configure_casino
from tables.surveillance import watch_list
from tests.audit.history import FREE_SPLIT, LOSS, WIN, change_card
from tests.benchmarks.everything.scenes.pit import AT
from tests.benchmarks.everything.scenes.players import CASE
from tests.benchmarks.everything.stage import CHIP, RATED
from tests.benchmarks.everything.steps import Arrange, Form, Get, Post, Scene
from tests.cage.counted_table import CountedTable
from tests.dealt_table import acting
from tests.surveillance.counter import deal_to_a_counter

EVENTFUL = "T4"
COUNTER = "María de los Ángeles Featherstonehaugh-Wolfeschlegelsteinhausen"
_ROUND = "/audit/rounds/<table_code>/<number>"


def _a_counter(table):
    deal_to_a_counter(table, COUNTER)
    player = Player.objects.get(name=COUNTER)
    watch_list.begin(acting(Staff.objects.get(username="watcher")), player)
    configure_casino(SYSTEM, {"assesses_play": True})
    assert Assessment.objects.get(player=player).flags == "counting"
    return {"counter_id": player.id}


def _rounds_put_right(table):
    corrected = table.view()["round"]
    table.round(FREE_SPLIT)
    change_card(table, corrected, 3, "9S")
    table.round(WIN)
    table.put_right("void", round=corrected + 1)
    return {"corrected": corrected, "voided": corrected + 1}


def _paperwork(table):
    table.buy_in(2, 12_000, player="Jon Smith")
    table.buy_in(3, 4_000, player="John Smith")
    table.credit(500)
    table.void_slip(slip := table.fill(2_000))
    closer = table.hand_over(table.expected - 600, "Counted twice")
    table.drop(closer, 15_000)
    table.hand_over(table.expected)
    return {"void_slip": slip.number}


def _a_table_that_needs_the_pit(table):
    table.refusal("seat_player", box=1, player="Somebody Else")
    table.refusal("cash_out", box=7)
    table.refusal("no_such_command")
    table.bet(1, 500, any_pair=25)
    table.deal("8S 6D 8H split 3C")
    table.send("call")


def _a_table_with_its_books_closed(_stage):
    table = CountedTable("T5")
    table.buy_in(1, 200)
    table.round(LOSS)
    table.send("cash_out", box=1)
    table.drop(table.close(table.expected - 5, "A chip short"), 200)


def _an_eventful_table(_stage):
    table = CountedTable(EVENTFUL)
    remembered = _a_counter(table) | _rounds_put_right(table) | _paperwork(table)
    _a_table_that_needs_the_pit(table)
    return remembered


BEFORE = [Scene(EVENTFUL, [Arrange(_an_eventful_table), Arrange(_a_table_with_its_books_closed)])]
#: What the benchmark's scenes clear away, and the eventful table's own pages.
AFTER = [
    Scene(
        RATED,
        [Form("pit", f"{AT}/in", {"box": "2", "average_bet": "25"})],
    ),
    Scene(
        CHIP,
        [
            Form("admin", "/office/settings", {"cage_signs": "on"}),
            Form("pit", f"{AT}/fill", {"chip_500": "100"}),
        ],
    ),
    Scene(
        EVENTFUL,
        [
            Get("pit", f"{AT}/", note="eventful"),
            Get("pit", f"{AT}/slips/<number>", number="<void_slip>", note="void"),
            Get("pit", "/pit/players/<player_id>", player_id="<counter_id>", note="a counter"),
            Get("pit", "/pit/players/?q=Smith", note="a search"),
            Get("auditor", _ROUND, number="<corrected>", note="corrected"),
            Get("auditor", _ROUND, number="<voided>", note="void"),
            Get("watcher", "/surveillance/tables/<table_code>"),
            Get("watcher", "/surveillance/tables/<table_code>", table_code=RATED, note="rated"),
            Post("watcher", CASE, {"text": "Raises after small cards."}, player_id="<counter_id>"),
            Get("watcher", CASE, player_id="<counter_id>"),
        ],
    ),
]
