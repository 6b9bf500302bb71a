"""Pairing codes, and the counts of wrong tries at them and at passwords."""

from django.db import models

from tables.core.actor import Role
from tables.models.record import Record


class PairingCode(Record):
    """A short code that one screen can swap for its token. Using it deletes it."""

    #: Made with the secret key, since eight digits are too few for a plain hash to hide.
    digest = models.CharField(max_length=64, unique=True)
    #: The seed and the secret key give the code, so that its issuer can be shown it again.
    seed = models.CharField(max_length=32, default="")
    role = models.CharField(max_length=16, choices=Role)
    table = models.ForeignKey("tables.Table", models.PROTECT)
    box = models.PositiveSmallIntegerField(null=True)
    issued_by = models.ForeignKey("tables.Staff", models.PROTECT)
    expires_at = models.DateTimeField()


class Tries(models.Model):
    """How often a password or a code has been tried lately, on whichever server."""

    unchecked_because = "It only slows guessing, and is forgotten within minutes."

    #: A digest made with the secret key, since people type passwords where the username goes.
    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    forgotten_at = models.DateTimeField(db_index=True)
