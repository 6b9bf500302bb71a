from tables.models import Alert, Player, Sitting
from tables.wording.sentences import say


def seated_as(table, *texts):
    for box, text in enumerate(texts, 1):
        table.send("seat_player", box=box, player=text)
    return [sitting.player.name for sitting in Sitting.objects.order_by("id")]


def test_any_spelling_seats_the_same_player(free_bet):
    assert seated_as(free_bet, "ÉMILE", "émile", " Emile ") == ["ÉMILE"] * 3


def test_two_spellings_buy_ins_are_reported_together(free_bet, classic):
    free_bet.send("buy_in", box=1, amount="6000", player="Zoë O’Neil")
    classic.send("buy_in", box=1, amount="6000", player="ZOE ONEIL")
    assert "12,000.00 today. This must be reported." in say(Alert.objects.latest("id").message)


def test_a_number_is_a_card_and_never_a_new_players_name(free_bet):
    Player.objects.create(name="Ada", card_number="1234-5678")
    assert seated_as(free_bet, "1234 5678", ";12345678?") == ["Ada", "Ada"]
    assert "No player has card" in free_bet.refusal("seat_player", box=3, player="1234 5679")
    assert Player.objects.count() == 1


def test_among_unmerged_twins_the_exact_spelling_wins(free_bet):
    for name in ("ÉMILE", "émile"):
        Player.objects.create(name=name)
    assert seated_as(free_bet, "émile", "ÉMILE") == ["émile", "ÉMILE"]
    assert "Several players" in free_bet.refusal("seat_player", box=3, player="Emile")


def test_a_refused_seating_is_no_breach_by_the_dealer(free_bet):
    for _try in range(4):
        free_bet.refusal("seat_player", box=1, player="999")
    assert not Alert.objects.exists()
