"""The editor, at a table that takes bets behind."""

import pytest

from tables.blackjack.rules.record import read_record
from tables.models import Round, Sitting, Wager
from tests.cage.counted_table import CountedTable
from tests.machine.edits import bet
from tests.pit.pages.test_correction import Editor, add, did, on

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


def behind(place, amount, **more):
    return bet(1, amount) | {"place": place, **more}


#: What the screen says when a seat's bet was really that of whoever stands there.
TO_WHOEVER_STANDS = [
    behind(2, 0),
    behind(3, 20),
    {"edit": "insurance", "box": 1, "place": 2, "amount": "5"},
]


@pytest.mark.parametrize(
    ("touches", "due", "changed"),
    [
        ([behind(2, 25)], 10, {"Sam": 45}),
        ([behind(3, 50)], 20, {"Bo": 35}),
        ([behind(3, 30, side_bets={"any_pair": "5"})], -5, {"Bo": 10}),
        ([{"edit": "insurance", "box": 1, "place": 3}], 15, {"Bo": 30}),
        ([did(1, "double", amount="4", declined=[3])], -6, {"Ada": 14}),
        ([did(1, "double")], 30, {"Bo": 45}),
        ([did(1, "double", declined=[2, 3])], -20, {"Sam": 15}),
        ([did(1, "hit", nth=1)], -30, {"Ada": 10, "Sam": 15}),
        ([behind(2, 0)], -35, {"Sam": None}),
        ([behind(2, 20, seat=6)], 0, {"Sam": None, "Viv": 35}),
        (TO_WHOEVER_STANDS, 0, {"Sam": None, "Cy": 35}),
        ([behind(3, 30, seat=6)], 0, {"Bo": None, "Viv": 15}),
    ],
)
def test_only_what_is_touched_changes(dealt, boss, touches, due, changed):
    tray = dealt.expected
    Editor(boss, dealt).send(*touches)
    if not due:
        # Giving a bet to somebody else takes more than the dealer's call.
        dealt.send("approve", request=dealt.view()["console"]["request"]["request"])
    assert gains() == {name: net for name, net in (AS_DEALT | changed).items() if net}
    assert dealt.expected == tray - due


def test_a_bet_stays_its_player_s_after_they_have_left(dealt, boss):
    dealt.send("cash_out", box=5)
    dealt.send("seat_player", box=5, player="Newcomer")
    pay = Editor(boss, dealt).send(behind(2, 25))
    assert pay == ["Box 1 (place 2) (Sam) is due 10.00 more"]
    assert gains() == AS_DEALT | {"Sam": 45}


def test_a_forgotten_bet_behind_is_added_with_its_seat_and_its_decline(crowded, boss):
    crowded.send("seat_player", box=4, player="Sam")
    crowded.round("TS 9D 2H double 8C 9C")
    crowded.send("call")
    editor = Editor(boss, crowded)
    (paid,) = editor.shows(behind(2, 20), behind(3, 30, seat=4))["hands"][0]["paid"]
    assert paid["followers"] == [2, 3]
    editor.send(paid["did"] | {"declined": [3]})
    assert gains() == {None: 20 + 40, "Sam": 30}
    assert Sitting.objects.get().wagers.get().place == 3


def test_a_forgotten_split_is_said_with_its_cards_and_its_decline(crowded, boss):
    crowded.bet(1, 10)
    crowded.send("bet", box=1, place=2, bet="20")
    crowded.deal("TS 9D QH stand 9C next call")
    editor = Editor(boss, crowded)
    shown = editor.shows(did(1, "split"), add(on(1), "KD"), add(on(1, hand=1), "KS"))
    editor.send(shown["hands"][1]["paid"][0]["did"] | {"declined": [2]})
    assert crowded.hands() == ["TS KD", "QH KS"]
    assert read_record(Round.objects.get().record).script.declined == {0: (2,)}
    assert gains() == {None: 20 + 20}


def test_a_table_with_one_bet_to_a_box_says_nothing_of_places(table, credit_table, boss):
    table.buy_in(1, 100)
    table.round("TS 9D QH stand 8C")
    move = f"/pit/tables/T1/sittings/{Sitting.objects.get().id}/move"
    for page in ("/pit/tables/T1/seat", move):
        form = boss.get(page).context["form"]
        assert not [name for name in form.fields if name.endswith(("place", "seat"))]
