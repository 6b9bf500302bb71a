from django.db import models


class StoredOdds(models.Model):
    """Odds that have been worked out once."""

    unchecked_because = "It is signed, and is worked out again if the signature is wrong."

    #: A digest of the rules and of the method's version.
    key = models.CharField(primary_key=True, max_length=64)
    #: From `tables.blackjack.odds.figures`, as signed JSON.
    figures = models.TextField()
