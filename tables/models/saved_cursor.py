from datetime import timedelta

from django.db import models

from tables.models.clock import earliest_now, trusted_now
from tables.models.fields import CompressedTextField


class SavedCursor(models.Model):
    """A cursor of the feed that is too long to be sent."""

    unchecked_because = "It is a follower's own place, and is held to the logs whenever it is used."

    KEPT_FOR = timedelta(days=7)
    #: So many of each token's newest never go, however long its follower is away.
    ALWAYS_KEPT = 100

    digest = models.CharField(max_length=32, db_index=True)
    text = CompressedTextField()
    #: The token's `Actor.identity`.
    owner = models.CharField(max_length=40, db_index=True)
    saved_at = models.DateTimeField(default=trusted_now)

    @classmethod
    def keep(cls, digest: str, text: str, owner: str) -> None:
        own = cls.objects.filter(owner=owner)
        if not own.filter(digest=digest).exists():
            cls.objects.create(digest=digest, text=text, owner=owner)
            newest = own.order_by("-id").values("id")[: cls.ALWAYS_KEPT]
            own.filter(saved_at__lt=earliest_now() - cls.KEPT_FOR).exclude(id__in=newest).delete()
