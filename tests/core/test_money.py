from decimal import Decimal

import pytest

from tables.core.money import to_cents, to_decimal


@pytest.mark.parametrize(
    ("amount", "cents"), [("0", 0), ("10", 1000), ("0.07", 7), ("37.500", 3750), ("1e2", 10000)]
)
def test_an_amount_becomes_whole_hundredths(amount, cents):
    assert to_cents(Decimal(amount)) == cents


@pytest.mark.parametrize("amount", ["-1", "NaN", "sNaN", "Infinity", "1e999999", "1000000000001"])
def test_an_amount_out_of_range_is_refused(amount):
    with pytest.raises(ValueError, match="between 0 and"):
        to_cents(Decimal(amount))


@pytest.mark.parametrize("amount", ["10.005", "1e-999999", "1." + "0" * 40 + "1"])
def test_part_of_a_cent_is_refused_and_never_rounded(amount):
    with pytest.raises(ValueError, match="two decimal places"):
        to_cents(Decimal(amount))


@pytest.mark.parametrize(("cents", "written"), [(0, "0.00"), (-5, "-0.05"), (100000, "1000.00")])
def test_an_amount_is_written_with_two_places(cents, written):
    assert str(to_decimal(cents)) == written
