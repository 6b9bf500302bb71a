"""Money is a whole number of hundredths, in every currency."""

from decimal import Decimal
from functools import lru_cache

LARGEST_AMOUNT = Decimal(10**12)
CENT = Decimal("0.01")
_ZERO, _HUNDRED = Decimal(0), Decimal(100)


class Money(int):
    """Marks a number in a sentence as an amount, to be written the casino's way."""


def to_cents(amount: Decimal) -> int:
    if not amount.is_finite() or not _ZERO <= amount <= LARGEST_AMOUNT:
        raise ValueError(f"An amount must be between 0 and {LARGEST_AMOUNT:,}.")
    rounded = amount.quantize(CENT)
    if rounded != amount:
        raise ValueError("An amount has two decimal places at most.")
    return int(rounded * _HUNDRED)


# The same few amounts come up again and again.
@lru_cache(maxsize=4096)
def to_decimal(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def in_chips(numerator: int, denominator: int, chip: int, *, down: bool) -> int:
    """numerator / denominator, as an amount that `chip` can make."""
    chips, remainder = divmod(numerator, denominator * chip)
    return (chips + (remainder > 0 and not down)) * chip
