from tests.machine.machine_table import MachineTable


def test_a_free_bet_round_asks_for_each_step_in_turn(free_bet):
    free_bet.bet(1)
    free_bet.bet(3)
    prompts = []
    for step in "next TS 9S AD 7H 9H next stand stand 8C".split():
        free_bet.deal(step)
        prompts.append((free_bet.awaiting, free_bet.view()["prompt"]))
    assert prompts == [
        ("card", "Card to box 1"),
        ("card", "Card to box 3"),
        ("card", "Card to the dealer"),
        ("card", "Card to box 1"),
        ("card", "Card to box 3"),
        ("insurance", "Offer insurance"),
        ("decision", "Box 1 has 17"),
        ("decision", "Box 3 has 18"),
        ("card", "Card to the dealer"),
        ("pay", "Pay and take"),
    ]


def test_a_classic_round_has_side_cards_a_turn_and_then_a_shuffle(classic):
    classic.bet(1, pair_n_match=1)
    awaited = []
    for step in "TS 9D 9H 9C 2C 3C 4C stand next next".split():
        classic.deal(step)
        awaited.append(classic.awaiting)
    assert awaited == [
        *("card", "card", "card", "side_card", "side_card", "side_card"),
        *("decision", "turn", "pay", "shuffle"),
    ]


def test_early_payments_are_prompted_once_and_left_out_at_the_end(free_bet):
    free_bet.bet(1, 10)
    free_bet.bet(5, 25)
    free_bet.deal("TS AS 7D 9H KH")
    assert free_bet.tasks() == ["Pay 37.50 to box 5"]
    free_bet.send("stand")
    assert free_bet.tasks() == []
    free_bet.deal("TD")
    assert free_bet.tasks() == ["Pay 10.00 to box 1"]


def test_an_early_payment_stays_in_view_while_players_insure(free_bet):
    free_bet.bet(1, any_pair=5)
    free_bet.deal("8S AD 8H")
    free_bet.send("insure", box=1)
    assert free_bet.tasks() == ["Pay 55.00 to box 1"]


def test_a_round_starts_with_no_bets_and_rebet_brings_them_back(free_bet):
    free_bet.round("TS 9S 7D TH 9H stand stand TD", bets={1: 10, 2: 25})
    assert free_bet.view()["console"]["bets"] == []
    free_bet.bet(2, 50)
    free_bet.send("rebet")
    assert [bet["bet"] for bet in free_bet.view()["console"]["bets"]] == ["10.00", "50.00"]


def test_rebet_keeps_a_new_bet_for_the_dealer_and_repeats_no_old_one(free_bet):
    free_bet.bet(1)
    free_bet.send("bet", box=2, bet="10", for_dealer="5")
    free_bet.deal("TS TC 9D QH QD stand stand 8C next")
    free_bet.send("bet", box=1, bet="10", for_dealer="2")
    free_bet.send("rebet")
    bets = free_bet.state.bets
    assert (bets[1].for_dealer, bets[2].for_dealer) == (200, 0)


def test_undo_reopens_betting_until_a_card_is_out(free_bet):
    free_bet.bet(1)
    free_bet.deal("next undo")
    assert (free_bet.awaiting, free_bet.state.round) == ("bets", None)
    free_bet.round("TS 9S 7D TH 9H stand stand TD", bets={2: 10})
    assert free_bet.house_win == -2000


def test_the_cut_card_calls_for_a_shuffle_after_the_round(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS cut_card 7D TH stand TD next")
    assert free_bet.awaiting == "shuffle"


def test_with_no_cut_card_a_shuffle_is_due_at_the_set_depth():
    table = MachineTable(options={"decks": 1, "shuffle_at_percent": 15})
    table.round("TS 7D TH stand TD")
    assert table.awaiting == "bets"
    table.round("KS 7C KH stand KD")
    assert table.awaiting == "shuffle"


def test_a_continuous_shuffler_gives_each_round_a_full_shoe():
    table = MachineTable(options={"decks": 1, "continuous_shuffler": True})
    for _round in range(2):
        table.round("TS 7D TH stand TD")
        assert table.awaiting == "bets"
    assert "continuous shuffler" in table.refusal("shuffle")


def test_the_discards_are_shuffled_in_mid_round_only_when_the_shoe_ran_out(free_bet):
    free_bet.bet(1)
    free_bet.deal("TS 7D")
    assert "Finish the round" in free_bet.refusal("shuffle")
    free_bet.send("shuffle", ran_out=True)
    free_bet.deal("TH stand TD next")
    assert (free_bet.awaiting, free_bet.state.shoes_used) == ("shuffle", 2)
    assert "reshuffled" in free_bet.record.flags
