"""Limits guesses at passwords and pairing codes. The counts are rows, which all servers share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F, Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.core.actor import SYSTEM
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.log.events import SignInThrottled
from tables.models import Tries
from tables.models.clock import trusted_now

#: From the first try. Tries that are turned away do not extend it, so every lock-out ends.
WINDOW = timedelta(minutes=5)

#: The most wrong tries in a window, by what they have in common.
Limits = dict[str, int]


class TooManyTries(Refusal):
    def __init__(self, wait: timedelta) -> None:
        sentence = _("Too many wrong tries. Try again in {minutes} min.")
        super().__init__(sentence, minutes=ceil(wait / timedelta(minutes=1)))


def password_limits(username: str, address: str) -> Limits:
    """One computer runs out of tries long before it can keep a person out of all the others."""
    return {
        f"password of {username} from {address}": 5,
        f"passwords from {address}": 30,
        f"password of {username}": 50,
    }


def pairing_limits(address: str) -> Limits:
    return {f"codes from {address}": 10, "codes": 200}


@contextmanager
def throttled(limits: Limits, what: str, address: str) -> Iterator[None]:
    """The try is counted first, so that tries made at once cannot slip past, and is forgiven
    unless the block raises a refusal. Use it outside any transaction."""
    most = {_key_of(name): limit for name, limit in limits.items()}
    was_the_last = _count_a_try(most)
    try:
        yield
    except Refusal:
        if was_the_last:
            log_in_office(SYSTEM, SignInThrottled(what, address))
        raise
    for key in most:
        Tries.objects.filter(key=key, count__gt=0).update(count=F("count") - 1)


def count_a_use(name: str, most: int) -> None:
    """Limits something that is never forgiven, since it writes to a log even when it is right."""
    _count_a_try({_key_of(name): most})


def _key_of(name: str) -> str:
    return salted_hmac("tries", name, algorithm="sha256").hexdigest()


def _count_a_try(most: dict[str, int]) -> bool:
    now = trusted_now()
    # Tries that would be kept for much longer were counted under a clock that was ahead.
    recent = Q(forgotten_at__gt=now, forgotten_at__lt=now + 2 * WINDOW)
    counted = Tries.objects.filter(recent, key__in=most)
    # Only a read, so that a storm of tries never queues for the lock that tables write under.
    if ends := [tries.forgotten_at for tries in counted if tries.count >= most[tries.key]]:
        raise TooManyTries(max(ends) - now)
    Tries.objects.exclude(recent).delete()
    with transaction.atomic():
        for key, limit in sorted(most.items()):
            Tries.objects.get_or_create(key=key, defaults={"forgotten_at": now + WINDOW})
            if not Tries.objects.filter(key=key, count__lt=limit).update(count=F("count") + 1):
                raise TooManyTries(WINDOW)
        return any(tries.count == most[tries.key] for tries in counted.all())
