"""Money is a whole number of hundredths, in every currency."""

from decimal import Decimal

LARGEST_AMOUNT = Decimal(10**12)
CENT = Decimal("0.01")


class Money(int):
    """Marks a number in a sentence as an amount, to be written the casino's way."""


def to_cents(amount: Decimal) -> int:
    if not amount.is_finite() or not 0 <= amount <= LARGEST_AMOUNT:
        raise ValueError(f"An amount must be between 0 and {LARGEST_AMOUNT:,}.")
    rounded = amount.quantize(CENT)
    if rounded != amount:
        raise ValueError("An amount has two decimal places at most.")
    return int(rounded.scaleb(2))


def to_decimal(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def in_chips(numerator: int, denominator: int, chip: int, *, down: bool) -> int:
    """numerator / denominator, as an amount that `chip` can make."""
    chips, remainder = divmod(numerator, denominator * chip)
    return (chips + (remainder > 0 and not down)) * chip
