"""Packs a table's finished rounds: one compressed row takes the place of their routine events."""

from collections.abc import Sequence

import zstandard

from tables.log import receipts
from tables.log.lines import write_lines
from tables.log.stored import WholeEvent, hash_at, packed_upto, summary_of, whole_after
from tables.models import Archive, Event, Pack
from tables.models.log import of_kinds

#: So many events, or about six rounds, compress to half the size that each round would alone.
PACK_EVERY = 200
#: The table waits for a pack, so a log that is far behind takes several.
MOST_IN_A_PACK = 600


def pack_next(log: str, most: int = MOST_IN_A_PACK) -> bool:
    """Packs the oldest events that are not yet packed, and says whether there were any.

    The caller holds the table's lock. Altered events raise a `Fault`, and stay as they are.
    """
    after = packed_upto(log)
    head = hash_at(log, after) or ""
    if not (found := whole_after(log, after, head, min(most, MOST_IN_A_PACK))):
        return False
    pack = _save_pack(log, head, found)
    receipts.remember(log, after, [each.stored for each in found])
    stretch = Event.objects.filter(log=log, number__range=(after + 1, pack.upto))
    of_kinds(stretch, pack.kinds).delete()
    return True


def drop_archived_packs(archive: Archive) -> None:
    """A pack that the file ends in the middle of is replaced by one of its remaining events."""
    log, upto = archive.table_id, archive.upto
    archived = Pack.objects.filter(table=log, after__lt=upto)
    if cut := archived.filter(upto__gt=upto).first():
        _save_pack(log, archive.head, whole_after(log, upto, archive.head, cut.upto - upto))
    archived.delete()


def _save_pack(log: str, after_hash: str, events: Sequence[WholeEvent]) -> Pack:
    lines = zstandard.compress(write_lines(each.stored.line for each in events), level=5)
    return Pack.objects.create(
        table_id=log, after_hash=after_hash, lines=lines, **summary_of(events)
    )
