import pytest

from devices.readings import CardRead, Misread
from tables.models import Round, Wager
from tables.play.store.change import changing
from tables.play.store.setup import configure
from tables.play.store.submit import tick
from tests.audit.history import (
    FREE_SPLIT,
    LOSS,
    WIN,
    change_card,
    put_right,
    story_of,
    words_of,
)
from tests.dealt_table import DealtTable


def sums(story):
    return [payout.arithmetic for account in story.accounts for payout in account.payouts]


def test_each_step_says_what_happened_and_how_it_came(free_bet):
    free_bet.bet(3, 20)
    for card in ("5S", "9D", "4H", "2C"):
        free_bet.read(CardRead(card))
    free_bet.deal("7C stand TC next")

    assert [(step.text, step.how, step.by) for step in story_of(free_bet).steps] == [
        ("Bets on box 3: 20.00", "", "Dealer"),
        ("5♠ to box 3", "scanned", "Dealer"),
        ("9♦ to the dealer", "scanned", "Dealer"),
        ("4♥ to box 3: 9", "scanned", "Dealer"),
        ("Box 3 hits on 9", "implied by a card", "Dealer"),
        ("2♣ to box 3: 11", "scanned", "Dealer"),
        ("Box 3 hits on 11", "implied by a card", "Dealer"),
        ("7♣ to box 3: 18", "keyed", "Dealer"),
        ("Box 3 stands on 18", "keyed", "Dealer"),
        ("10♣ to the dealer: 19", "keyed", "Dealer"),
        ("Paid and finished", "", "Dealer"),
    ]


def test_a_tapped_decision_and_one_that_timed_out_are_told_apart(clock):
    clock("2026-03-31 21:40")
    table = DealtTable(kind="credit", decision_seconds=20)
    table.send("buy_in", box=1, amount="100")
    table.bet(by=table.seat(1))
    table.deal("5S 9D 7H")
    table.send("hit", table.seat(1))
    table.deal("2C")
    clock("2026-03-31 21:41")
    tick("T1")
    table.deal("TC next")

    decisions = [step for step in story_of(table).steps if step.how in ("tapped", "timed out")]
    assert [(step.how, step.by, f"{step.at:%H:%M}") for step in decisions] == [
        ("tapped", "seat 1", "21:40"),
        ("timed out", "Cutcard", "21:41"),
    ]


def test_the_hole_card_stays_face_down_in_the_replay_until_it_is_turned(classic):
    classic.bet()
    classic.deal("TS 9D QH")
    classic.read(Misread())
    classic.deal("stand 8C next")
    steps = story_of(classic).steps
    assert [step.felt.dealer.cards for step in steps[4:7]] == [("9D",), ("9D",), ("9D", "8C")]
    assert (steps[6].text, steps[6].how) == ("The dealer turns 8♣: 17", "keyed")


@pytest.mark.parametrize(
    ("game", "options", "bet", "steps", "arithmetic"),
    [
        ("free_bet", {}, 10, WIN, ["10.00 staked × 1 = 10.00"]),
        ("free_bet", {}, 10, LOSS, ["10.00 is taken"]),
        ("free_bet", {}, 10, "TS 6D 9H stand 6C TD", ["10.00 goes back"]),
        ("free_bet", {}, 25, "AS 9D KH", ["25.00 × 3 ÷ 2 = 37.50"]),
        (
            "free_bet", {}, 5.5, "AS 9D KH",
            ["5.50 × 3 ÷ 2 = 8.25, rounded to 8.50 for chips of 0.50"],
        ),
        (
            "free_bet", {}, 20, FREE_SPLIT,
            ["20.00 staked × 1 = 20.00", "(20.00 marker + 20.00 marker) × 1 = 40.00"],
        ),
        (
            "free_bet", {}, 10, "8S 9D 8H split 9S stand 9H stand TC",
            ["10.00 is taken", "No money at stake: a marker costs nothing"],
        ),
        ("classic", {}, 15, "TS 9D 6H 8C surrender", ["15.00 ÷ 2 = 7.50 goes back"]),
        (
            "free_bet", {"paid_doubles": True, "original_bets_only": True}, 10,
            "5S TD 3H double 9C AC",
            ["Only the original bet of 10.00 is taken, out of 20.00"],
        ),
    ],
)  # fmt: skip
def test_each_payout_shows_its_arithmetic(db, game, options, bet, steps, arithmetic):
    table = DealtTable(game, options=options)
    table.round(steps, {1: bet})
    assert sums(story_of(table)) == arithmetic


def test_side_bets_and_insurance_show_the_cards_that_decided_them(classic):
    classic.bet(1, 10, crimson_aces=5)
    classic.deal("AH AD 9C KS")
    classic.send("insure", box=1, amount="5")
    classic.deal("next next next")
    payouts = story_of(classic).accounts[0].payouts
    assert [(each.name, each.cards_text, each.result, each.arithmetic) for each in payouts] == [
        ("Main bet", "A♥ 9♣", "Dealer blackjack", "10.00 is taken"),
        ("Crimson Aces", "A♥ 9♣ A♦ K♠", "Two red aces, 24 to 1", "5.00 × 24 = 120.00"),
        ("Insurance", "A♦ K♠", "Won", "5.00 × 2 = 10.00"),
    ]


def test_a_marker_is_followed_to_its_hand_through_a_second_split(free_bet, clock):
    free_bet.bet()
    steps = ["8S 7D 8H split", "8C split", "TS stand 3C double", "9H 7H hit", "KH", "TC next"]
    for minute, step in enumerate(steps):
        clock(f"2026-03-31 21:4{minute}")
        free_bet.deal(step)
    lives = [
        (
            life.hand,
            life.reason,
            life.placed.at.minute,
            life.fate,
            life.paid,
            life.collected.at.minute,
        )
        for life in story_of(free_bet).markers
    ]
    assert lives == [
        (2, "split", 41, "Won", 1000, 45),
        (2, "double", 42, "Won", 1000, 45),
        (3, "split", 40, "Bust", 0, 44),
    ]


def test_a_correction_stands_beside_the_original(auditor, free_bet):
    free_bet.round(LOSS)
    free_bet.round(WIN)
    change_card(free_bet, 1, 2, "KH", reason="Misread king")

    page = words_of(auditor.get("/audit/rounds/T1/1"))
    assert (
        "Card 3: 7H; Dealt win: 10.00 Card 3: KH; Dealt win: -10.00 Pit Supervisor Misread" in page
    )
    assert (
        "10♠ 7♥ · Dealer 19 beats 17 · -10.00 Main bet 10♠ K♥ · 20 beats 19: win · +10.00 +20"
        in page
    )
    assert "corrected Supervisor Card 3: 7H → KH" in page
    assert "Approval asked for round 1" in page
    original = words_of(auditor.get("/audit/rounds/T1/1?version=1"))
    assert "7♥ to box 1: 17" in original
    assert "This is not the final result" in original


def test_a_round_voided_half_way_is_replayed_as_far_as_it_went(auditor, free_bet):
    free_bet.bet()
    free_bet.deal("8S 7D 8H split")
    put_right(free_bet, "void", "Card jam")
    story = story_of(free_bet)
    assert sums(story) == ["10.00 goes back", "No money at stake: a marker costs nothing"]
    assert [life.fate for life in story.markers] == ["Void"]
    assert "Void: Card jam" in words_of(auditor.get("/audit/rounds/T1/1"))


def test_a_refund_is_told_with_the_round_that_it_puts_right(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    table.round(LOSS)
    put_right(table, "void", round=1)
    table.round(LOSS)
    refund = "Correction: 10.00 from felt to balance"
    told = [
        [each.description.what for each in story_of(table, number).journal] for number in (1, 2)
    ]
    assert [each.count(refund) for each in told] == [1, 0]


def test_a_round_keeps_the_limits_then_in_force(free_bet):
    free_bet.round(WIN)
    with changing("T1", free_bet.pit) as change:
        configure(change, min_bet=1000)
    free_bet.round(WIN)
    assert story_of(free_bet, 1).limits == "5.00 to 500.00; side bets 1.00 to 25.00"
    assert story_of(free_bet, 2).limits == "10.00 to 500.00; side bets 1.00 to 25.00"


def test_a_burn_card_is_hidden_until_its_shoe_is_finished(auditor, free_bet):
    free_bet.deal("shuffle 2H")
    free_bet.round(WIN)
    page = auditor.get("/audit/rounds/T1/1").text
    assert "2♥" not in page
    assert '"2H"' not in page
    free_bet.send("shuffle")
    assert "Burned from it 2♥" in words_of(auditor.get("/audit/rounds/T1/1"))


def test_a_round_in_play_has_neither_a_replay_nor_a_pdf(auditor, classic):
    classic.bet()
    classic.deal("TS 9D QH 8C")
    for path in ("1", "1.pdf"):
        answer = auditor.get(f"/audit/rounds/T2/{path}")
        assert answer.status_code == 409
        assert "still in play" in answer.text
    assert auditor.get("/audit/rounds/T2/2").status_code == 404
    assert auditor.get(f"/audit/rounds/T2/{'9' * 30}").status_code == 404


def test_the_page_warns_when_a_stored_payout_is_not_the_logs(auditor, free_bet):
    free_bet.round(WIN)
    assert "gives the payouts that are stored" in auditor.get("/audit/rounds/T1/1").text
    Wager.objects.update(net=5000)
    page = auditor.get("/audit/rounds/T1/1").text
    assert "The stored round differs from the log." in page
    assert "gives the payouts that are stored" not in page


def test_a_round_that_the_log_does_not_have_is_not_vouched_for(auditor, free_bet):
    free_bet.round(WIN)
    Round.objects.update(number=7)
    assert "The log has no record of this round" in auditor.get("/audit/rounds/T1/7").text
    Round.objects.update(record="{}")
    assert "altered or damaged" in auditor.get("/audit/rounds/T1/7").text
