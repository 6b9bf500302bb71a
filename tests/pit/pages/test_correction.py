import re

import pytest

from tables.models import Event, Round
from tests.cage.counted_table import PLAYER_LOSES
from tests.dealt_table import DealtTable
from tests.pit.supervisor import text_of

EDITOR = "/pit/tables/T1/rounds/1/correct"


def previewed(boss, **changes):
    answer = boss.post(EDITOR, boss.typed(EDITOR, reason="Seen on camera", **changes))
    assert answer.status_code == 200, answer.context["form"].errors
    return answer.context["form"]


def confirm(boss, form, **changes):
    typed = {name: value or "" for name, value in form.data.items()}
    return boss.post(EDITOR, typed | changes | {"confirm": ""}, follow=True)


@pytest.mark.parametrize(
    ("changes", "cards", "difference"),
    [
        ({"card_2": "10h"}, ["TS TH"], 20),
        ({"card_3": "4C QC", "decision_0": "hit"}, ["TS 7H 4C"], 20),
        ({"card_2": "7H 2C", "decision_0": "hit stand"}, ["TS 7H 2C"], 10),
        ({"card_0": "", "card_more": "KC"}, ["9D QC"], 20),
        ({"card_3": "2C", "card_more": "5C 9C"}, ["TS 7H"], 20),
        ({"box_1_main": "500"}, ["TS 7H"], -490),
        ({"box_1_any_pair": "5"}, ["TS 7H"], -5),
    ],
)
def test_a_paid_round_is_put_right_by_what_the_preview_showed(
    table, boss, changes, cards, difference
):
    table.round(PLAYER_LOSES)
    table.send("call")
    events = Event.objects.count()
    form = previewed(boss, **changes)
    assert [pay.difference for pay in form.preview.boxes] == [difference * 100]
    assert Event.objects.count() == events
    assert "The round is put right." in text_of(confirm(boss, form))
    assert "already been sent" in text_of(confirm(boss, form))
    assert (table.hands(), table.expected) == (cards, 35_010 - difference)


def test_the_face_down_card_is_replaced_unseen(boss):
    table = DealtTable("classic")
    table.bet()
    table.deal("TS 7D 9S 5C call")
    assert boss.typed(EDITOR)["card_3"] == "??"
    confirm(boss, previewed(boss, card_3="KC"))
    table.deal("stand next")
    assert table.view()["felt"]["dealer"]["cards"] == ["7D", "KC"]


def test_even_money_and_a_doubles_amount_are_put_right(boss):
    table = DealtTable(options={"paid_doubles": True, "double_for_less": True})
    table.round("AS 5S AD KS 3H next double TS 6C", {1: 10, 2: 10})
    form = previewed(boss, box_1_even_money="yes", decision_0_for="4")
    assert [pay.difference for pay in form.preview.boxes] == [-500, -600]


def test_the_round_in_play_shows_the_difference_in_what_was_settled_early(table, boss):
    table.bet(1, 10)
    table.bet(2, 10)
    table.deal("AS TH 9D KS 7H")
    form = previewed(boss, card_0="9S")
    assert form.preview.boxes == [(1, 1, 1_500, 0), (2, 1, 0, 0)]
    assert "once a second person approves" in text_of(confirm(boss, form))


def test_what_was_typed_after_the_preview_is_previewed_again(table, boss):
    table.round(PLAYER_LOSES)
    table.send("call")
    form = previewed(boss, box_1_main="20")
    again = confirm(boss, form, box_1_main="200")
    assert again.context["form"].preview.boxes == [(1, 1, -1_000, -20_000)]
    assert Round.objects.get().house_win == 1_000


def test_a_card_dealt_while_the_form_was_open_is_kept(table, boss):
    table.bet(1, 10)
    table.deal("TS 9D 2H")
    typed = boss.typed(EDITOR, reason="Misread", card_0="9S")
    table.deal("hit 3C")
    assert boss.post(EDITOR, typed).context["form"].preview.changes[0] == "Replace 10♠ with 9♠"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, "Nothing has been changed"),
        ({"card_0": "1X"}, "not a card"),
        ({"card_3": ""}, "run out"),
    ],
)
def test_a_refused_correction_says_why(table, boss, changes, reason):
    table.round(PLAYER_LOSES)
    assert reason in boss.refused(EDITOR, reason="Seen", **changes)


@pytest.mark.parametrize("changes", [{"card_0": ""}, {"card_1": "AD"}, {"card_2": "7H 2C"}])
def test_no_page_or_preview_depends_on_the_hole_card(boss, changes):
    def pages(code, hole):
        table = DealtTable("classic", code)
        table.bet(1, 10)
        table.deal(f"TS 9D 7H {hole}")
        editor = f"/pit/tables/{code}/rounds/1/correct"
        preview = boss.post(editor, boss.typed(editor, reason="Seen", **changes))
        text = boss.read(f"/pit/tables/{code}/") + boss.read(editor) + text_of(preview)
        return re.sub(rf'{code}|value="[\w-]{{36,}}"', "", text)

    assert pages("T71", "KC") == pages("T72", "5D")
