"""A round with bets behind, on its page and in its PDF."""

import re
from io import BytesIO

from pypdf import PdfReader

from tests.audit.crowded import (
    bet_three,
    crowded_table,
    deal_a_full_table,
    deal_with_declines,
    finish,
)
from tests.audit.history import FREE_SPLIT, put_right, story_of, words_of

SLOT_NUMBER = re.compile(r"(?<![\w.,:-])[23]0[1-7](?![\w.,:])")


def edit(place, amount, **fields):
    return {"edit": "bet", "box": 1, "place": place, "bet": str(amount), **fields}


def texts(story):
    return [step.text for step in story.steps]


def dues(table):
    return [
        (it.account.label, it.account.player, it.moved_to, it.due // 100)
        for it in story_of(table).differences
    ]


def test_each_bet_has_its_player_its_declines_and_its_net(db):
    table = crowded_table()
    deal_with_declines(table)
    story = story_of(table)
    assert [(it.label, it.player, it.net) for it in story.accounts] == [
        ("1", "Ada", 3000), ("1 (place 2)", "Ben", 4000), ("1 (place 3)", "Cy", 6000),
    ]  # fmt: skip
    assert [[it.result for it in account.payouts] for account in story.accounts[1:]] == [
        ["Dealer busts: win. Declined the split"],
        ["Dealer busts: win. Declined the double", "Dealer busts: win"],
    ]
    for text in (
        "Box 1 splits, for 10.00 more. Place 2 declines. Place 3 follows for 30.00",
        "Box 1, hand 1 doubles on 11, for 10.00 more. Place 2 follows for 20.00. Place 3 declines",
    ):
        assert text in texts(story)
    assert story.limits.startswith("5.00 a bet to 500.00 a box")


def test_each_bet_has_its_own_markers(db):
    table = crowded_table("free_bet")
    bet_three(table)
    finish(table, FREE_SPLIT)
    story = story_of(table)
    assert "Box 1 splits, with a Free Bet marker each for places 1, 2, 3" in texts(story)
    assert [(it.box, it.reason, it.worth, it.paid) for it in story.markers[2:]] == [
        ("1 (place 2)", "split", 2000, 2000), ("1 (place 2)", "double", 2000, 2000),
        ("1 (place 3)", "split", 3000, 3000), ("1 (place 3)", "double", 3000, 3000),
    ]  # fmt: skip


def test_insurance_and_even_money_behind_are_told_by_place(auditor):
    table = crowded_table()
    bet_three(table)
    table.deal("AS AD KH")
    table.send("insure", box=1, place=3)
    table.send("insure", box=1, place=2, even_money=True)
    order = table.view()["console"]["order"]
    assert (order["insurance"], order["even_money"]) == ({}, [])
    assert order["covers_behind"] == [
        {"box": 1, "place": 2, "insurance": "0.00", "even_money": True},
        {"box": 1, "place": 3, "insurance": "15.00", "even_money": False},
    ]
    finish(table, "next 9C")
    words = words_of(auditor.get("/audit/rounds/T1/1"))
    assert "Insurance: 15.00 on box 1 (place 3); even money on box 1 (place 2)" in words
    assert not SLOT_NUMBER.search(words)


def test_a_bet_from_another_seat_says_so(db):
    table = crowded_table()
    table.send("seat_player", box=5)
    table.bet(1)
    table.send("bet", box=1, place=2, bet="20", seat=5)
    finish(table, "TS 9D QH stand 8C")
    story = story_of(table)
    assert texts(story)[0] == "Bets on box 1: 10.00; box 1 (place 2): 20.00, from seat 5"
    assert [it.player for it in story.accounts] == ["Ada", "from seat 5"]


def test_what_is_due_follows_each_player_through_corrections(auditor):
    table = crowded_table()
    deal_with_declines(table)
    put_right(table, "correct", round=1, edits=[edit(2, 0)])
    assert dues(table) == [("1 (place 2)", "Ben", None, -40), ("1 (place 3)", "Cy", 2, 0)]
    put_right(table, "correct", round=1, edits=[edit(2, 35), edit(3, 5, seat=2)])
    assert dues(table) == [
        ("1 (place 2)", "Ben", None, -40),
        ("1 (place 3)", "Cy", 2, 10),
        ("1 (place 3)", "Di", None, 15),
    ]
    assert "1 (place 3) Cy Hand 1" in (words := words_of(auditor.get("/audit/rounds/T1/1")))
    assert "Moved up to place 2" in words


def test_a_bet_given_to_another_player_is_due_to_both(db):
    table = crowded_table()
    deal_with_declines(table)
    put_right(table, "correct", round=1, edits=[edit(2, 20, seat=2)])
    assert dues(table) == [("1 (place 2)", "Ben", None, -40), ("1 (place 2)", "Di", None, 40)]


def pages_of(answer):
    pages = PdfReader(BytesIO(answer.content)).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def test_the_pdf_has_each_bet_and_who_declined(auditor):
    deal_with_declines(crowded_table())
    (page,) = pages_of(auditor.get("/audit/rounds/T1/1.pdf"))
    for fact in ("1 (place 2) Ben", "Declined the split", "Place 3 follows for 30.00"):
        assert fact in page


def test_a_full_table_runs_on_to_a_second_page(auditor):
    deal_a_full_table(crowded_table("free_bet"))
    first, second = pages_of(auditor.get("/audit/rounds/T1/1.pdf"))
    assert "7 (place 3) Guest 7-3 Smith" in first
    assert "Printed by Auditor" in second
    assert "Table T1, round 1, page 2" in second
    assert not SLOT_NUMBER.search(first + second)


def test_a_long_round_in_brief_still_says_who_declined(auditor):
    table = crowded_table(options={"decks": 8, "max_hands": 4})
    ranks = "2345678"
    for box in range(1, 8):
        bet_three(table, box)
    table.deal(" ".join([*(f"{rank}S" for rank in ranks), "9D", *(f"{rank}H" for rank in ranks)]))
    for rank in ranks:
        table.deal(f"split {rank}D split {rank}C")
        table.send("split", declined=[3])
        for suit in "SHDC":
            table.deal(f"A{suit} hit K{suit} stand")
    finish(table, "TC")
    text = " ".join(pages_of(auditor.get("/audit/rounds/T1/1.pdf")))
    assert "split split split [declined by place 3] hit" in text
