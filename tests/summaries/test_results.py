from datetime import date

from tables.summaries.results.figures import figures_by, figures_of
from tables.summaries.results.reading import players_in, shifts_between, sittings_between
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable

DAY = date(2026, 3, 1)


def test_a_mispay_is_the_tray_variance_once_the_table_is_counted(db, clock):
    table = CountedTable()
    table.send("seat_player", box=1, player="Ada")
    table.round(PLAYER_WINS, {1: 100})
    table.round(PLAYER_LOSES, {1: 10})
    before = figures_of(shifts_between(DAY, DAY))
    assert (before.win, before.uncounted_dealt_win, before.tray_variance) == (0, -9_000, 0)
    table.drop(table.close(34_885, "Counted twice"), 0)
    (after,) = figures_by(shifts_between(DAY, DAY), "shift").values()
    assert (after.win, after.uncounted_dealt_win, after.tray_variance) == (-11_500, 0, -2_500)
    assert after.gap == after.win - after.theoretical_win
    (ada,) = players_in(sittings_between(DAY, DAY))
    assert (ada.name, ada.players_result, ada.mistakes) == ("Ada", 9_000, None)
