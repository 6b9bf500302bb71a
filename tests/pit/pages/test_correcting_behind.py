"""The correction form, at a table that takes bets behind."""

import re

import pytest

from tables.blackjack.rules.record import read_record
from tables.models import Round, Sitting, Wager
from tests.cage.counted_table import CountedTable
from tests.pit.pages.test_correction import EDITOR, confirm, previewed
from tests.pit.supervisor import text_of

OPTIONS = {"bets_per_box": 3, "paid_doubles": True, "double_for_less": True}
#: Box 1 wins a paid double on 12, and every insurance is lost.
AS_DEALT = {"Ada": 20, "Sam": 40 - 5, "Bo": 30 - 15}


@pytest.fixture
def dealt(db, clock):
    """Ada has box 1. Behind her are Sam, who sits at 5, and Bo, who stands and declines."""
    table = CountedTable(options=OPTIONS)
    for box, place, name in (1, 1, "Ada"), (5, 1, "Sam"), (6, 1, "Viv"), (1, 2, "Cy"), (1, 3, "Bo"):
        table.send("seat_player", box=box, place=place, player=name)
    table.bet(1, 10)
    table.send("bet", box=1, place=2, seat=5, bet="20")
    table.send("bet", box=1, place=3, bet="30")
    table.deal("TS AD 2H")
    table.send("insure", box=1, place=2, amount="5")
    table.send("insure", box=1, place=3, amount="15")
    table.deal("next")
    table.send("double", declined=[3])
    table.deal("8C 7D next call")
    assert gains() == AS_DEALT
    return table


def gains():
    nets = {}
    for name, net in Wager.objects.values_list("sitting__player__name", "net"):
        nets[name] = nets.get(name, 0) + net / 100
    return nets


@pytest.mark.parametrize(
    ("changes", "due", "changed"),
    [
        ({"box_201_main": "25"}, [0, 10, 0], {"Sam": 45}),
        ({"box_301_main": "50"}, [0, 0, 20], {"Bo": 35}),
        ({"box_301_any_pair": "5"}, [0, 0, -5], {"Bo": 10}),
        ({"box_301_insurance": ""}, [0, 0, 15], {"Bo": 30}),
        ({"decision_0_for": "4"}, [-6, 0, 0], {"Ada": 14}),
        ({"declined_0": ""}, [0, 0, 30], {"Bo": 45}),
        ({"declined_0": "2, 3"}, [0, -20, 0], {"Sam": 15}),
        ({"decision_0": "hit", "decision_more": "stand"}, [-10, -20, 0], {"Ada": 10, "Sam": 15}),
        ({"box_201_main": ""}, [0, -35, 0], {"Sam": None}),
        ({"box_201_seat": "6"}, [0, 0, 0], {"Sam": None, "Viv": 35}),
        ({"box_201_seat": ""}, [0, 0, 0], {"Sam": None, "Cy": 35}),
        ({"box_301_seat": "6"}, [0, 0, 0], {"Bo": None, "Viv": 15}),
    ],
)
def test_only_what_is_typed_over_changes(dealt, boss, changes, due, changed):
    tray, form = dealt.expected, previewed(boss, **changes)
    assert [pay.difference / 100 for pay in form.preview.boxes] == due
    confirm(boss, form)
    if "seat" in str(changes):
        # Giving a bet to somebody else takes more than the dealer's call.
        dealt.send("approve", request=dealt.view()["console"]["request"]["request"])
    assert gains() == {name: net for name, net in (AS_DEALT | changed).items() if net}
    assert dealt.expected == tray - sum(due)


def test_the_preview_lists_a_bet_behind_only_if_its_pay_changes(dealt, boss):
    page = text_of(boss.post(EDITOR, boss.typed(EDITOR, reason="Seen", box_301_main="50")))
    assert re.findall("<tr><th>(.*?)</th><td", page) == ["1", "1 (place 3)"]


def test_a_bet_stays_its_player_s_after_they_have_left(dealt, boss):
    dealt.send("cash_out", box=5)
    dealt.send("seat_player", box=5, player="Newcomer")
    confirm(boss, previewed(boss, box_201_main="25"))
    assert gains() == AS_DEALT | {"Sam": 45}


def test_a_forgotten_bet_behind_is_added_with_its_seat_and_its_decline(crowded, boss):
    crowded.send("seat_player", box=4, player="Sam")
    crowded.round("TS 9D 2H double 8C 9C")
    crowded.send("call")
    changes = {"box_201_main": "20", "box_301_main": "30", "box_301_seat": "4", "declined_0": "3"}
    page = boss.post(EDITOR, boss.typed(EDITOR, reason="Seen", **changes))
    assert '<th>1 (place 3)</th><td class="number">0.00</td><td class="number">30.00' in text_of(
        page
    )
    confirm(boss, page.context["form"])
    assert gains() == {None: 20 + 40, "Sam": 30}
    assert Sitting.objects.get().wagers.get().place == 3


def test_a_forgotten_split_takes_the_decline_that_was_typed_beside_it(crowded, boss):
    crowded.bet(1, 10)
    crowded.send("bet", box=1, place=2, bet="20")
    crowded.deal("TS 9D QH stand 9C next call")
    changes = {"decision_0": "split stand", "decision_more": "stand", "declined_0": "2"}
    confirm(boss, previewed(boss, card_2="QH KD KS", **changes))
    assert read_record(Round.objects.get().record).script.declined == {0: (2,)}
    assert gains() == {None: 20 + 20}


def test_a_table_with_one_bet_to_a_box_says_nothing_of_places(table, credit_table, boss):
    table.buy_in(1, 100)
    table.round("TS 9D QH stand 8C")
    move = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}/move"
    for page in (EDITOR, "/pit/tables/T1/seat", move):
        form = boss.get(page).context["form"]
        assert not [name for name in form.fields if name.endswith(("place", "seat", "declined_0"))]
