from datetime import date

from tables.models import Casino
from tables.pit.chart import bar_chart
from tables.pit.today import chart_by_hour
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS


def test_a_loss_hangs_below_the_zero_line(db):
    chart = bar_chart("Win", ["Mon", "Tue", "Wed"], {"Win": [30_000, -10_000, None]})
    assert [tick.label for tick in chart.ticks] == ["-100", "0", "100", "200", "300"]
    bars = [(group.bars[0].y, group.bars[0].height) for group in chart.groups]
    assert bars == [("0.00%", "75.00%"), ("75.00%", "25.00%"), ("75.00%", "0.00%")]


def test_a_chart_of_nothing_can_be_drawn(db):
    assert len(bar_chart("Win", [], {"Win": []}).ticks) == 2


def test_the_days_chart_follows_the_casinos_clock_through_a_change(table, clock):
    Casino.objects.update(time_zone="America/New_York")
    Casino.forget()
    clock(8, "06:30")
    table.buy_in(1, 200)
    table.round(PLAYER_LOSES)
    clock(8, "07:30")
    table.round(PLAYER_WINS, {1: 25})
    groups = chart_by_hour(date(2026, 3, 7), None, []).groups
    hours = {group.label: [bar.amount for bar in group.bars] for group in groups}
    assert (hours["01:00"], hours["03:00"]) == ([20_000, 1_000], [0, -2_500])
    assert "02:00" not in hours
