"""The round history, and searching it."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.access.pages import allow
from tables.audit.exports.stored import StoredRound, read_rounds
from tables.audit.pages.exports import ROUND_FILES
from tables.audit.search.criteria import Search, search_for
from tables.audit.search.form import SearchForm
from tables.audit.search.paging import Mark, neighbours, page_of
from tables.blackjack.rules.slots import Slot, box_in
from tables.core.actor import Actor, Role
from tables.models import Round
from tables.wording.rounds import cards_text, exception_names


class BoxSummary(NamedTuple):
    box: int
    hands: str
    #: In the order of their places.
    nets: list[int]


class Found(NamedTuple):
    round: StoredRound
    boxes: list[BoxSummary]
    dealer_cards: str
    exceptions: list[str]


@allow(Role.AUDITOR, Role.PIT, Role.MANAGER)
def search(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = SearchForm(request.GET, actor)
    context = {"form": form}
    if not form.is_valid():
        return render(request, "audit/search.html", context, status=400)
    address = form.address()
    if address != {name: text for name, text in request.GET.items() if name in form.fields}:
        return redirect(f"{request.path}?{urlencode(address)}")

    marks = (_mark(request.GET.get(name, "")) for name in ("before", "after"))
    wanted = search_for(form.criteria())
    if "thorough" in request.GET:
        wanted = wanted._replace(candidates=None)
    page = page_of(wanted, *marks)
    results = {
        "found": [_summary(stored) for stored in read_rounds(page.ids)],
        "nearest": _nearest(wanted, form.moments()),
        "page": page,
        "query": urlencode(address),
        "files": ROUND_FILES,
    }
    return render(request, "audit/search.html", context | results)


def _mark(round_id: str) -> Mark | None:
    if not (round_id.isascii() and round_id.isdigit() and len(round_id) < 19):
        return None
    row = Round.objects.filter(id=int(round_id)).values_list(*Mark._fields).first()
    return Mark(*row) if row else None


def _summary(stored: StoredRound) -> Found:
    hands, nets = sorted(stored.hands.items()), Counter[Slot]()
    for wager in stored.wagers:
        nets[wager.slot] += wager.net
    boxes = [
        BoxSummary(
            box,
            " / ".join(cards_text(cards) for key, cards in hands if key[0] == box),
            [nets[slot] for slot in sorted(nets) if box_in(slot) == box],
        )
        for box in sorted({wager.box for wager in stored.wagers})
    ]
    return Found(stored, boxes, cards_text(stored.dealer_cards), exception_names(stored.flags))


def _nearest(wanted: Search, moments: list[datetime]) -> StoredRound | None:
    """The round that was in play at the time asked about, or came closest."""

    def distance(stored: StoredRound) -> timedelta:
        return min(max(stored.started_at - at, at - stored.finished_at) for at in moments)

    close = read_rounds([id_ for at in moments for id_ in neighbours(wanted, at)])
    return min(close, key=distance, default=None)
