"""How the pit's pages show an outage, once it is entered."""

import re

from tables.core.actor import Role
from tests.pit.catching_up.lost_table import buy_in, player, slip
from tests.pit.supervisor import Supervisor


def test_the_days_pages_give_the_rated_win_a_column_and_no_warning(lost):
    assert "Rated win" not in lost.boss.read("/pit/win")
    lost.count(34_500)
    lost.enter(player() | buy_in())
    lost.drop(lost.close(34_500), 1_000)
    auditor = Supervisor("auditor", Role.AUDITOR)
    for page in (lost.boss.read("/pit/win"), auditor.read("/audit/days/2026-03-01")):
        table = re.search('id="takings".*?</table>', page)[0]
        assert "Rated win" in table
        assert ">400.00<" in table
        assert "No rounds were recorded in 1 stretch." in page
        assert "message warning" not in page


def test_the_tables_page_gives_late_counts_and_slips_their_true_times(lost):
    lost.count(40_100)
    lost.enter(slip())
    page = lost.boss.read("/pit/tables/T1/")
    assert all(f"<time>{time}</time>" in page for time in ("13:00", "13:30", "14:00"))
