"""The incidents that a live page keeps in sight."""

from django.db.models import Q

from tables.core.actor import Actor, Role
from tables.incidents.reading import incidents_for, listed
from tables.models import Incident
from tables.pit.live.caches import HtmlCache
from tables.pit.live.feed import Page
from tables.wording.other_tables import as_told_to
from tables.wording.sentences import say

MOST_SHOWN = 6


def waiting(pieces: HtmlCache, page: Page, which: Q) -> dict[str, str]:
    """Handovers come first, so that no backlog of follow-ups hides one."""
    found = incidents_for(Actor(Role.PIT, "", tables=page.tables)).filter(which)
    # A page is drawn many times a second, and mostly nothing waits.
    keys = [(kind != Incident.Kind.HANDOVER, -it) for it, kind in found.values_list("pk", "kind")]
    shown = [-it for _later, it in sorted(keys)[:MOST_SHOWN]]
    rows = listed(Incident.objects.all()).in_bulk(shown)
    drawn = {str(number): _drawn(pieces, rows[number], page) for number in shown}
    return drawn | ({"more": pieces.draw("more_incidents")} if len(keys) > MOST_SHOWN else {})


def _drawn(pieces: HtmlCache, incident: Incident, page: Page) -> str:
    notes = " · ".join(note.text for note in incident.notes.all() if note.text)
    alert = incident.alert_message
    return pieces.draw(
        "incident",
        incident.number,
        incident=incident,
        # The cache compares rows by their keys, so whatever can change is given apart.
        player=str(incident.player.person) if incident.player else "",
        words=notes or (say(as_told_to(page.reach, alert)) if alert else ""),
        outcome=incident.outcome,
        is_due=incident.due_on is not None,  # type: ignore[attr-defined]
    )
