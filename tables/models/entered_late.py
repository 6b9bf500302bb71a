from django.db import models
from django.utils.translation import gettext_lazy as _


class LineKind(models.TextChoices):
    """What one line of a paper form records."""

    RATING = "rating", _("An average bet")
    BUY_IN = "buy_in", _("A buy-in")
    REVERSAL = "reversal", _("The reversal of a buy-in")
    FILL = "fill", _("A fill")
    CREDIT = "credit", _("A credit")


class MayBeEnteredLate(models.Model):
    """Money that may have moved while the server was lost. Both columns are empty if it did not."""

    #: Its true time, as it was written on the form.
    happened_at = models.DateTimeField(null=True)
    #: The `event_number` of the count that had already found these chips come or gone. So entering
    #: it does not move the tray, and it belongs to that count's drop box and rated stretch.
    counted_in = models.BigIntegerField(null=True)

    class Meta:
        abstract = True
