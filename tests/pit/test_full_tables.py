from datetime import datetime, timedelta
from itertools import cycle

import pytest

from tables.models import Alert, Casino, Table
from tables.pit.alerts import acknowledge
from tables.pit.tasks import watch_the_floor
from tables.play.store import setup
from tables.wording.sentences import say
from tests.cage.counted_table import CountedTable
from tests.dealt_table import PIN, DealtTable
from tests.pit.rated.rated_table import RatedTable

PROMPT = "Every 10.00 table of Free Bet Blackjack has been full for 5 minutes. Open BJ12 at 25.00?"


class Floor:
    """One table of two boxes at 10, and a closed one at 25."""

    def __init__(self, clock):
        self.clock, self.now = clock, datetime.fromisoformat("2026-03-01 12:00")
        self.suits = cycle("SHDC")
        Casino.objects.update_or_create(id=1, defaults={"full_table_minutes": 5})
        self.table = CountedTable("BJ1", min_bet=1_000, box_count=2)
        self.spare = CountedTable("BJ12", opener=None, min_bet=2_500)
        Casino.forget()
        self.wait(1)

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)
        self.clock(1, f"{self.now:%T}")
        return prompts()

    def cards(self, boxes):
        """The suits take turns, since a shoe has only so many of each card."""
        cards = "T? 9? Q? stand 8?" if boxes == 1 else "T? J? 9? Q? K? stand stand 8?"
        return cards.replace("?", next(self.suits))

    def play(self, minutes, boxes=2):
        """A round a minute. Returns what stands at the end."""
        for _minute in range(minutes):
            self.table.round(self.cards(boxes), dict.fromkeys(range(1, boxes + 1), 10))
            self.wait(1)
        return prompts()


def prompts():
    watch_the_floor()
    return [say(it.message) for it in Alert.objects.filter(kind="tables_full", closed_at=None)]


@pytest.fixture
def floor(db, clock):
    return Floor(clock)


def test_it_comes_once_the_time_is_up_and_leads_to_opening_the_table(floor, boss):
    assert floor.play(4) == []
    assert floor.play(1) == [PROMPT]
    page = boss.read(Alert.objects.get(kind="tables_full").link)
    assert "BJ12 · Open" in page
    assert PROMPT in page


OPEN = "/pit/tables/BJ12/open"


@pytest.fixture
def opening(floor, boss):
    """The page that a prompt to open BJ12 at 10 leads to, filled in but for the minimum."""
    with floor.spare.change() as change:
        setup.configure(change, min_bet=5_000)
    assert "min_bet" not in boss.typed(OPEN)
    floor.play(5)
    signature = {"badge": floor.spare.signer.badge, "pin": PIN}
    return boss.typed(OPEN) | signature | {"chip_10000": "20000"}


def test_the_suggested_minimum_is_filled_in_and_outlasts_the_prompt(floor, boss, opening):
    assert opening["min_bet"] == "10.00"
    acknowledge(Alert.objects.get(kind="tables_full"), floor.table.pit)
    boss.post(OPEN, opening)
    assert Table.objects.filter(code="BJ12", is_open=True, min_bet=1_000).exists()


def test_the_supervisor_may_open_at_another_minimum_that_the_table_can_take(boss, opening):
    for bad in ("", "0", "lots", "10.01", "9,000,000"):
        assert boss.post(OPEN, opening | {"min_bet": bad}).status_code == 422, bad
    assert Table.objects.filter(code="BJ12", is_open=False, min_bet=5_000).exists()
    boss.post(OPEN, opening | {"min_bet": "15"})
    assert Table.objects.filter(code="BJ12", is_open=True, min_bet=1_500).exists()


def test_it_is_off_until_chosen(floor):
    Casino.objects.update(full_table_minutes=Casino().full_table_minutes)
    Casino.forget()
    assert floor.play(7) == []


def test_a_round_sat_out_and_a_shuffle_leave_the_same_prompt_standing(floor):
    floor.play(5)
    floor.play(2, boxes=1)
    floor.play(1)
    floor.table.send("shuffle")
    assert floor.wait(7) == floor.play(2) == [PROMPT]
    assert Alert.objects.filter(kind="tables_full").count() == 1


def test_it_clears_when_a_seat_stays_free_and_the_wait_begins_again(floor):
    floor.play(5)
    assert floor.play(3, boxes=1) == [PROMPT]
    assert floor.play(1, boxes=1) == floor.play(4) == []
    assert floor.play(1) == [PROMPT]


def test_it_clears_when_everybody_leaves(floor):
    floor.play(5)
    assert floor.wait(3) == []


def test_it_clears_when_any_table_of_the_game_opens(floor):
    floor.play(5)
    CountedTable("BJ9", min_bet=10_000)
    assert prompts() == floor.play(4) == []


def test_once_acknowledged_it_stays_away_while_the_tables_stay_full(floor):
    floor.play(5)
    acknowledge(Alert.objects.get(kind="tables_full"), floor.table.pit)
    assert floor.play(7) == []


def test_one_table_with_room_at_that_minimum_is_enough(floor):
    CountedTable("BJ2", min_bet=1_000)
    assert floor.play(7) == []


@pytest.mark.parametrize(
    "other", [{"min_bet": 2_500}, {"min_bet": 1_500}], ids=["same as the spare", "between"]
)
def test_a_higher_minimum_that_has_room_is_not_suggested(floor, other):
    CountedTable("BJ2", **other)
    assert floor.play(6) == [PROMPT.replace("25.00", "10.00")]


def test_only_a_table_of_that_game_which_could_open_is_named(floor):
    Table.objects.filter(code="BJ12").update(is_retired=True)
    DealtTable("classic", "BJ3", is_open=False)
    CountedTable("BJ4", opener=None, min_bet=100, max_bet=500)
    assert floor.play(6) == []
    CountedTable("BJ5", opener=None, min_bet=10_000)
    assert prompts() == [
        "Every 10.00 table of Free Bet Blackjack has been full for 5 minutes. Open BJ5 at 10.00?"
    ]


def test_a_bet_behind_fills_no_seat(floor):
    floor.table.close(35_000)
    table = CountedTable("BJ2", min_bet=1_000, box_count=2, options={"bets_per_box": 2})
    for _minute in range(7):
        table.bet(1, 10)
        table.send("bet", box=1, place=2, bet="10")
        table.round(floor.cards(1), {})
        assert floor.wait(1) == []


def test_a_rated_table_is_full_by_its_sittings(floor):
    roulette = RatedTable(box_count=2)
    RatedTable("R2").close(35_000)
    roulette.rate_in(1, 10)
    floor.wait(10)
    roulette.rate_in(2, 10)
    assert floor.wait(4) == []
    assert floor.wait(1) == [
        "Every 5.00 table of Roulette has been full for 5 minutes. Open R2 at 5.00?"
    ]
