"""How far a follower has read: an event number in each log.

A log's events are numbered without gaps, under its keeper's lock, so they commit in order whichever
server writes them. No database id or clock is used, since neither has that property. The numbers
are part of the hash chain, so archiving old events can never change them, or an item's id.

On a large floor the numbers would not fit in an address. They are then saved, and the cursor names
what was saved, followed by the logs that have moved on since.
"""

import re
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.log.events import RestoredBehindSeal
from tables.log.reading import entries_of_kind
from tables.log.stored import reachable_hash_at
from tables.machine.move import Malformed
from tables.models import Casino, SavedCursor, Table
from tables.models.log import OFFICE_LOG

#: How much of an event's hash a cursor keeps, to notice a restored log that has gone another way.
MARK = 8
#: Characters. nginx takes 8,192 for a request's whole first line, and some proxies half of that.
LONGEST = 3_000
_PART = re.compile(rf"([A-Z0-9-]{{1,12}}|{OFFICE_LOG})\.([0-9]{{1,15}})\.([0-9a-f]{{0,{MARK}}})")
_SAVED = re.compile(r"saved-([0-9a-f]{32})(?:_|$)")


class StartAgain(Refusal):
    """What the follower has read is not known to be what the logs now hold."""


class Place(NamedTuple):
    number: int
    #: That event's hash, or the start of it.
    mark: str


_START = Place(0, "")


def _every_head() -> dict[str, Place]:
    columns = ("log_length", "log_head")
    heads = {code: Place(*head) for code, *head in Table.objects.values_list("code", *columns)}
    return heads | {OFFICE_LOG: Place(*Casino.objects.values_list(*columns).first() or (0, ""))}


class Cursor:
    """It has the logs of these tables and the office's. One that it does not name is unread."""

    def __init__(self, text: str, tables: frozenset[str] | None) -> None:
        saved = _SAVED.match(text)
        self._digest = saved[1] if saved else None
        self._saved = _places_saved_as(saved[1]) if saved else {}
        places = self._saved | _places_in(text[saved.end() :] if saved else text)
        heads = _every_head()
        # No table is ever deleted, so it was made after the backup.
        for log in places.keys() - heads.keys():
            raise _restored(log)
        self.heads = {
            log: head
            for log, head in heads.items()
            if tables is None or log in tables or log == OFFICE_LOG
        }
        self._places = {log: self._checked(log, places.get(log, _START)) for log in self.heads}
        #: The caller moves these on.
        self.numbers = {log: place.number for log, place in self._places.items()}

    def text_for(self, owner: str) -> str:
        """`owner` is the identity of the token that will send it back."""
        places = {
            log: self._places[log] if number == self._places[log].number else self._at(log, number)
            for log, number in self.numbers.items()
            if number or log == OFFICE_LOG
        }
        moved = _parts({log: it for log, it in places.items() if it != self._saved.get(log)})
        text = "_".join([f"saved-{self._digest}", *moved] if self._digest else moved)
        if len(text) <= LONGEST:
            return text
        whole = "_".join(_parts(places))
        digest = sha256(whole.encode()).hexdigest()[:32]
        SavedCursor.keep(digest, whole, owner)
        return f"saved-{digest}"

    def _checked(self, log: str, place: Place) -> Place:
        if place.number > self.heads[log].number:
            raise _restored(log)
        here = self._at(log, place.number)
        if not here.mark.startswith(place.mark) or (
            not place.mark and _was_lost(log, place.number)
        ):
            raise _restored(log)
        return here

    def _at(self, log: str, number: int) -> Place:
        head = self.heads[log]
        if not number:
            return _START
        hash_ = head.mark if number == head.number else reachable_hash_at(log, number)
        return Place(number, hash_[:MARK])


def _parts(places: dict[str, Place]) -> list[str]:
    return [f"{log}.{number}.{mark}" for log, (number, mark) in sorted(places.items())]


def _places_in(text: str) -> dict[str, Place]:
    places = {}
    for each in text.split("_") if text else ():
        part = _PART.fullmatch(each)
        if part is None:
            raise Malformed(_("That is not a cursor. Send the “next” of an earlier answer."))
        places[part[1]] = Place(int(part[2]), part[3])
    return places


def _places_saved_as(digest: str) -> dict[str, Place]:
    if text := SavedCursor.objects.filter(digest=digest).values_list("text", flat=True).first():
        return _places_in(text)
    sentence = _(
        "This cursor is not known: a backup has been restored, or its token has long read past it. "
        "Discard your copy, and read the feed again from the beginning."
    )
    raise StartAgain(sentence)


def _was_lost(log: str, number: int) -> bool:
    """0.2.0 gave an archived event no mark, so the gaps that restores have logged must tell."""
    gaps = (entry.event for entry in entries_of_kind(RestoredBehindSeal)) if number else ()
    return any(gap.log == log and gap.kept < number <= gap.sealed for gap in gaps)


def _restored(log: str) -> StartAgain:
    sentence = _(
        "The log {log} is not the one that this cursor came from. If a backup has been "
        "restored, discard your copy and read the feed again from the beginning."
    )
    return StartAgain(sentence, log=log)
