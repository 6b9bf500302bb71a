"""Whether play has stopped because the database's standby is lost, and what to say if it has."""

from threading import Event

from django.utils.translation import gettext

#: Set by the database's backend, where there are two machines.
standby_is_lost = Event()


def why_play_waits() -> str | None:
    if not standby_is_lost.is_set():
        return None
    return gettext("Play is paused, because the standby machine does not answer.")
