from tables.models import Round


def test_a_round_is_stored_as_dealt(free_bet):
    free_bet.round("TS 9D TH stand 9C")
    assert Round.objects.get().house_win == -1000
