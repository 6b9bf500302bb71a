"""The editor as the pit's page asks for it. tests/play/screens/test_editor.py has the screens."""

import pytest

from tables.models import Event
from tests.cage.counted_table import PLAYER_LOSES
from tests.dealt_table import DealtTable
from tests.machine.edits import bet


class Editor:
    """It keeps the touches, as a screen does."""

    def __init__(self, boss, table, number=1):
        self.boss, self.table, self.asked = boss, table, {"round": number, "touches": []}
        self.asked["basis"] = self.answer()["shown"]["basis"]

    def answer(self, *touches):
        self.asked["touches"] += touches
        address = f"/pit/tables/{self.table.code}/editor"
        return self.boss.post(address, self.asked, content_type="application/json").json()

    def shows(self, *touches):
        answer = self.answer(*touches)
        assert "shown" in answer, answer
        return answer["shown"]

    def send(self, *touches):
        """Returns what the preview had said of the pay."""
        shown = self.shows(*touches)
        assert shown["preview"], (shown["question"], shown["remark"])
        fields = {name: shown[name] for name in ("round", "seq", "edits")}
        self.table.send("correct", self.table.pit, reason="Seen on camera", **fields)
        return [" ".join(line.split()) for line in shown["preview"]["pay"]]


def on(box, nth=None, hand=0):
    return {"box": box, "hand": hand, "nth": nth} if box else {"row": "dealer", "nth": nth}


def change(at, card):
    return {"edit": "change_card", "at": at, "card": card}


def add(to, card):
    return {"edit": "add_card", "to": to, "card": card}


def did(box, decision, **more):
    return {"edit": "did", "box": box, "decision": decision, **more}


@pytest.mark.parametrize(
    ("touches", "cards", "difference"),
    [
        ([change(on(1, 1), "10h")], ["TS TH"], 20),
        ([add(on(1, 2), "4C")], ["TS 7H 4C"], 20),
        ([add(on(1, 2), "2C")], ["TS 7H 2C"], 10),
        ([change(on(0, 1), "2C"), add(on(0, 2), "5C"), add(on(0, 3), "9C")], ["TS 7H"], 20),
        ([bet(1, 500)], ["TS 7H"], -490),
        ([bet(1, 10, any_pair="5")], ["TS 7H"], -5),
    ],
)
def test_a_paid_round_is_put_right_by_what_the_preview_showed(
    table, boss, touches, cards, difference
):
    table.round(PLAYER_LOSES)
    table.send("call")
    events, editor = Event.objects.count(), Editor(boss, table)
    assert not editor.shows(*touches)["preview"]["waits"]
    assert Event.objects.count() == events
    due = f"Box 1 is due {abs(difference)}.00 {'more' if difference > 0 else 'less'}"
    assert editor.send() == [due]
    assert (table.hands(), table.expected) == (cards, 35_010 - difference)


def test_the_face_down_card_is_replaced_unseen(boss):
    table = DealtTable("classic")
    table.bet()
    table.deal("TS 7D 9S 5C call")
    Editor(boss, table).send(change(on(0, 1), "KC"))
    table.deal("stand next")
    assert table.view()["felt"]["dealer"]["cards"] == ["7D", "KC"]


def test_even_money_and_a_doubles_amount_are_put_right(boss):
    table = DealtTable(options={"paid_doubles": True, "double_for_less": True})
    table.round("AS 5S AD KS 3H next double TS 6C", {1: 10, 2: 10})
    even_money = {"edit": "insurance", "box": 1, "even_money": True}
    pay = Editor(boss, table).send(even_money, did(2, "double", amount="4"))
    assert pay == ["Box 1 is due 5.00 less", "Box 2 is due 6.00 less"]


def test_the_round_in_play_shows_the_difference_in_what_was_settled_early(table, boss):
    table.bet(1, 10)
    table.bet(2, 10)
    table.deal("AS TH 9D KS 7H")
    assert Editor(boss, table).send(change(on(1, 0), "9S")) == ["Box 1 is due 15.00 less"]
    assert table.awaiting == "supervisor"


def test_no_touch_holds_once_its_round_has_moved_on(table, boss):
    table.bet(1, 10)
    table.deal("TS 9D 2H")
    editor = Editor(boss, table)
    shown = editor.shows(change(on(1, 0), "9S"))
    table.deal("hit 3C")
    assert editor.answer()["is_stale"]
    assert table.refusal("correct", table.pit, seq=shown["seq"], edits=shown["edits"], reason="No")


def test_a_paid_round_is_edited_while_the_next_is_dealt_but_not_over_another_correction(
    table, boss
):
    table.round(PLAYER_LOSES)
    table.send("call")
    first, second = Editor(boss, table), Editor(boss, table)
    table.shuffle_if_due()
    table.bet(1, 10)
    table.deal("TS 9D")
    assert first.send(bet(1, 20)) == ["Box 1 is due 10.00 less"]
    assert second.answer(bet(1, 15))["is_stale"]


@pytest.mark.parametrize(
    ("touch", "reason"),
    [
        (change(on(1, 0), "1X"), "not a card"),
        (bet(1, "ten"), "not an amount"),
        (change(on(5, 0), "2S"), "card"),
        ({"edit": "sweep"}, "more than the editor can take"),
    ],
)
def test_a_refused_touch_says_why(table, boss, touch, reason):
    table.round(PLAYER_LOSES)
    assert reason in Editor(boss, table).answer(touch)["refusal"]


def test_touches_that_make_no_round_or_change_nothing_cannot_be_sent(table, boss):
    table.round(PLAYER_LOSES)
    editor = Editor(boss, table)
    short = editor.shows(change(on(0, 1), "2C"))
    assert (short["preview"], "dealer" in short["remark"].lower()) == (None, True)
    same = editor.shows(change(on(0, 1), "QC"))
    assert (same["preview"], same["remark"]) == (None, "That is the round as it was recorded.")


@pytest.mark.parametrize(
    "touch",
    [
        {"edit": "take_out", "at": on(1, 0)},
        {"edit": "move_card", "at": on(0, 1), "to": on(1)},
        change(on(0, 0), "AD"),
        change(on(0, 1), "KC"),
        add(on(1, 0), "2C"),
        bet(2, 10),
    ],
)
def test_no_answer_depends_on_the_hole_card(boss, touch):
    def answers(code, hole):
        table = DealtTable("classic", code)
        table.bet(1, 10)
        table.deal(f"TS 9D 7H {hole}")
        editor = Editor(boss, table)
        return editor.answer(), editor.answer(touch)

    assert answers("T71", "KC") == answers("T72", "7H")
