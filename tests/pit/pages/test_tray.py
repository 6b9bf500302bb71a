import pytest

from tables.models import Count, Drop, Slip, Staff
from tests.audit.history import report
from tests.dealt_table import PIN

FILL = "/pit/tables/T1/fill"
CAGE = {"cashier": "Cashier", "runner": "Runner"}


@pytest.mark.parametrize("typed", ["1,000", "1000.00", " $1,000.00 "])
def test_an_amount_may_be_typed_in_any_usual_way(table, boss, typed):
    slip = boss.book(FILL, chip_2500=typed, **CAGE)
    assert "T1 · Fill slip 1" in slip
    assert Slip.objects.get().stacks == [(2_500, 40, 100_000)]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"chip_2500": "1,00"}, "not an amount"),
        ({"chip_2500": "-25"}, "not an amount"),
        ({"chip_2500": "9" * 30}, "not an amount"),
        ({"chip_2500": "40"}, "Chips of 25.00 cannot make 40.00"),
        ({"chip_2500": "0"}, "no chips"),
        ({}, "Enter the chips"),
        ({"chip_500": "100", "runner": "cashier"}, "four different people"),
        ({"chip_500": "100", "runner": ""}, "required"),
        ({"chip_500": "100", "pin": "1"}, "do not match"),
        ({"chip_500": "100", "badge": "9" * 30}, "do not match"),
    ],
)
def test_a_refused_slip_keeps_what_was_typed_and_says_why(table, boss, typed, reason):
    assert reason in boss.refused(FILL, **(CAGE | typed))


def test_only_a_dealer_signs_as_dealer_and_wrong_pins_are_counted(table, boss):
    count = "/pit/tables/T1/spot-count"
    assert "may not" in boss.refused(count, chip_100000="35,000", badge=boss.staff.badge)
    for _try in range(5):
        boss.post(count, boss.typed(count, chip_100000="35,000", pin="0000"))
    assert report("access", "sign-ins")[-1]["what"] == "Locked out: too many wrong PINs for Dealer"
    assert "Too many wrong PINs" in boss.refused(count, chip_100000="35,000")


def test_a_form_sent_twice_books_once(table, boss):
    typed = boss.typed(FILL, chip_500="100", **CAGE)
    assert [boss.post(FILL, typed).status_code for _tap in range(2)] == [302, 302]
    assert table.expected == 35_100
    altered = boss.post(FILL, typed | {"chip_500": "200"})
    assert "booked once, with other figures" in str(altered.context["form"].errors)
    boss.post(FILL, altered.context["form"].data)
    assert table.expected == 35_300


def test_a_wrong_pin_on_sending_a_form_again_does_not_make_it_a_new_one(table, boss):
    typed = boss.typed(FILL, chip_500="100", **CAGE)
    boss.post(FILL, typed)
    refused = boss.post(FILL, typed | {"pin": "0000"})
    assert boss.post(FILL, refused.context["form"].data | {"pin": PIN}).status_code == 302
    assert table.expected == 35_100


def test_another_supervisor_may_witness_a_void(table, boss):
    table.fill(100)
    witness = Staff.objects.get(username="supervisor").badge
    page = boss.book("/pit/tables/T1/slips/1", reason="Wrong table", badge=witness, pin=PIN)
    assert "by Pit and Supervisor: Wrong table" in page


def test_a_drop_is_replaced_only_with_a_reason_and_both_entries_are_kept(table, boss):
    boss.book("/pit/tables/T1/shift-count", chip_100000="35,000")
    sheet = f"/pit/tables/T1/counts/{Count.objects.get(kind='closer').id}"
    assert sheet in boss.read("/pit/win")
    boss.book(sheet, amount="1,000")
    assert "already entered" in boss.refused(sheet, amount="100")
    boss.book(sheet, amount="100", reason="A nought too many")
    assert list(Drop.objects.order_by("id").values_list("amount", flat=True)) == [100_000, 10_000]
    assert sheet not in boss.read("/pit/win")
