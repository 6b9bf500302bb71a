"""What a tray won with no rounds recorded, against its players' ratings."""

from datetime import timedelta

import pytest

from tables.core.actor import Role
from tables.models import Alert, Sitting
from tests.audit.history import report
from tests.pit.rated.switched_table import AT, DAY, ada_at_a_table  # noqa: F401
from tests.pit.supervisor import Supervisor


def unexplained(day=None):
    return [row["unexplained"] for row in report("win", "stretch", first_day=day, last_day=day)]


def alerts():
    return list(Alert.objects.filter(kind=Alert.Kind.VARIANCE))


def test_a_theft_is_told_to_the_pit_the_auditor_and_the_manager(table, clock):
    table.to_rated(34_600)
    table.form("buy-in", 1, amount="200")
    clock(1, "14:00")
    table.back(33_850, holds_1="150")
    (alert,) = alerts()
    assert "550.00. The players' ratings say 450.00" in str(alert).replace("$", "")
    assert "ratings say" in table.boss.read(alert.link)
    assert unexplained() == ["-1000.00"]
    manager = Supervisor("manager", Role.MANAGER)
    assert "no rating explains" in manager.read(f"/manager/?day={DAY}")


@pytest.mark.parametrize(("gap", "is_told"), [(0, 0), (-39, 0), (-40, 1), (40, 1)])
def test_a_tenth_of_the_players_chips_may_be_tips_or_in_pockets(table, clock, gap, is_told):
    table.to_rated(34_600)
    clock(1, "14:00")
    table.back(34_900 + gap, holds_1="100")
    assert (len(alerts()), unexplained()) == (is_told, [f"{gap}.00"])


def test_a_shortage_cannot_be_lost_by_switching_there_and_back(table):
    table.send("cash_out", box=1)
    table.to_rated(34_600)
    table.back(34_500)
    assert (len(alerts()), unexplained()) == (1, ["-100.00"])


def test_counts_that_players_sit_through_are_judged_together_even_on_another_day(table, clock):
    table.to_rated(34_600)
    clock(1, "14:00")
    table.spot(34_100)
    clock(2, "06:05")
    table.boss = Supervisor()
    table.hand_over(34_300)
    assert not alerts()
    clock(2, "07:00")
    table.form("out", 1, chips_out="0")
    table.close(34_500)
    assert len(alerts()) == 1
    assert unexplained(DAY) == [None, None]
    assert unexplained(DAY + timedelta(1)) == ["-500.00"]


def test_each_time_on_rated_play_is_judged_alone(table, clock):
    table.to_rated(34_600)
    clock(1, "14:00")
    table.back(34_700, holds_1="100")
    clock(1, "15:00")
    table.to_rated(34_700, holds_1="100")
    clock(1, "16:00")
    table.back(34_800, holds_1="0")
    assert unexplained() == ["-200.00", "0.00"]


def test_goodwill_in_a_players_hands_is_explained(table, clock):
    table.to_rated(34_600)
    table.goodwill(table.dispute(), 100)
    clock(1, "14:00")
    table.back(34_500, holds_1="500")
    assert (alerts(), unexplained()) == ([], ["0.00"])


def test_a_false_credit_shows_once_it_is_void(table, clock):
    table.to_rated(34_600)
    slip = table.credit(1_000)
    clock(1, "14:00")
    table.back(33_600, holds_1="400")
    assert unexplained() == ["0.00"]
    table.void_slip(slip)
    assert (len(alerts()), unexplained()) == (1, ["-1000.00"])


def test_the_alert_follows_its_figures_and_is_not_repeated_once_acknowledged(table, clock):
    def standing_after_voiding(slip):
        table.void_slip(slip)
        return [it for it in alerts() if not it.closed_at]

    table.to_rated(34_600)
    slips = [table.credit(100), table.credit(200)]
    clock(1, "14:00")
    table.back(33_300, holds_1="400")
    (alert,) = standing_after_voiding(slips[0])
    assert "-1100.00" in str(alert)

    Alert.close(alert.kind, "T1", alert.key.removeprefix("T1:"), by="Sam")
    assert not standing_after_voiding(table.credit(50))
    assert len(standing_after_voiding(slips[1])) == 1


def test_one_persons_correction_of_a_rating_explains_nothing(table, clock):
    table.to_rated(34_600)
    stay = Sitting.objects.get(ended_at=None)
    clock(1, "14:00")
    table.back(33_600, holds_1="400")
    table.boss.book(f"{AT}/sittings/{stay.id}/rating", reason="Misread", chips_out="1400")
    assert (len(alerts()), unexplained()) == (1, ["-1000.00"])


def test_a_made_up_winner_explains_no_more_than_luck_could(table, clock):
    table.to_rated(34_600)
    table.boss.book(f"{AT}/in", box="2", average_bet="5")
    table.form("out", 2, chips_out="4500")
    clock(1, "14:00")
    table.back(30_100, holds_1="400")
    assert (len(alerts()), unexplained()) == (1, ["-4450.00"])
