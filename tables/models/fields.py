from typing import TYPE_CHECKING

from django.db import models

if TYPE_CHECKING:
    _BigInteger = models.BigIntegerField[int | models.expressions.Combinable, int]
else:
    _BigInteger = models.BigIntegerField


class MoneyField(_BigInteger):
    """Whole hundredths of the casino's currency."""
