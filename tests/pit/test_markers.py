from datetime import date

from tables.pit.markers import markers_between

DAY = date(2026, 3, 1)


def test_every_marker_issued_is_won_not_won_void_or_on_the_felt(table):
    table.round("5S 9D 6H double 9C 8H", {1: 25})
    table.round("5S 9D 6H double 2C 8H")
    table.round("5S 9D 6H double 9C 8H")
    table.put_right("void", round=3)
    table.bet(1, 10)
    table.deal("8S 6D 8H split")
    (account,) = markers_between(DAY, DAY)
    assert (account.issued, account.for_splits, account.for_doubles) == (4, 1, 3)
    assert (account.won, account.not_won, account.voided, account.on_felt) == (1, 1, 1, 1)
    assert (account.worth, account.cost) == (5_500, 2_500)
