"""One table's live view: its felt, its money, its players and what has just happened."""

from datetime import date
from typing import Any

import msgspec
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from tables.blackjack.rules.round import BET_ORDER
from tables.blackjack.rules.slots import slot_label
from tables.cage import fills, periods
from tables.cage.debts import debts_at
from tables.cage.drops import standing_drop
from tables.core.actor import Actor, Role
from tables.core.message import Value, joined
from tables.core.sentences import Phrase
from tables.incidents.reading import in_sight
from tables.machine.state import TableState
from tables.models import BalanceSlip, Count, Goodwill, Incident, Round, Slip
from tables.pit import alerts
from tables.pit.causes import causes_of
from tables.pit.live import incidents
from tables.pit.live.caches import HtmlCache
from tables.pit.live.feed import Regions
from tables.pit.live.tile import tile_of
from tables.pit.markers import markers_between
from tables.pit.today import day_figures
from tables.play.screen_data import Views
from tables.play.store.alerts import REFUSALS_KEPT
from tables.play.store.snapshot import Snapshot, read_snapshot

RECENT_ROUNDS = 10
RECENT_PAPERS = 10
_ANY_SUPERVISOR = Actor(Role.PIT, "")


class TablePage:
    def __init__(self, table_code: str, *, reader_has_all: bool = False) -> None:
        self.code = table_code
        self.tables: frozenset[str] | None = frozenset({table_code})
        self.reach = None if reader_has_all else self.tables
        self._pieces = HtmlCache()

    def draw(self) -> Regions:
        snapshot, now, pieces = read_snapshot(self.code), timezone.now(), self._pieces
        tile = tile_of(snapshot)
        last = periods.last_count(self.code)
        books = periods.Shift.of(last) if last and tile.is_open else None
        own_alerts = [alert for alert in alerts.standing(self.tables) if alert.table_id]
        waiting = Q(table=self.code) & in_sight(Incident.Kind.HANDOVER, Incident.Kind.DISPUTE)
        pieces.begin()
        return {
            "layout": {"": "rated" if tile.is_rated else "dealt"},
            **self._play(snapshot, tile=tile),
            "heading": {
                "": pieces.draw(
                    "heading",
                    tile=tile,
                    switch_reason=snapshot.state.switch_reason,
                    has_next_terms=bool(snapshot.state.next_terms),
                    count_is_due=books and periods.handover_is_due(books, now),
                )
            },
            "alerts": pieces.alerts(causes_of(own_alerts), self.reach),
            "incidents": incidents.waiting(pieces, self, waiting),
            "money": {"": self._money(snapshot, periods.Shift.at(now).gaming_day, tile=tile)},
            "fills": {
                str(fill.id): pieces.draw("fill", fill.id, fill=fill, is_issued=fill.is_issued)
                for fill in fills.waiting_fills(self.tables)
            },
            "papers": self._papers(),
        }

    def _play(self, snapshot: Snapshot, **context: Any) -> Regions:
        view = Views(snapshot).of(_ANY_SUPERVISOR)
        return {
            "view": {"": msgspec.json.encode(view).decode()},
            "step": {"": self._step(snapshot, console=view.console, **context)},
            "players": self._players(snapshot),
            "rounds": self._rounds(),
            "refusals": self._pieces.refusals([snapshot], REFUSALS_KEPT),
        }

    def _step(self, snapshot: Snapshot, **context: Any) -> str:
        state = snapshot.state
        shoe = state.shoe.number if state.fault and state.shoe else None
        return self._pieces.draw("step", in_play=bool(state.round), doubtful_shoe=shoe, **context)

    def _money(self, snapshot: Snapshot, day: date, **context: Any) -> str:
        markers = markers_between(day, day, self.tables)
        return self._pieces.draw(
            "money",
            today=day_figures(day, [self.code])[self.code],
            balances=sum(sitting.balance for sitting in snapshot.sittings),
            markers=markers[0] if markers else None,
            **context,
        )

    def _players(self, snapshot: Snapshot) -> dict[str, str]:
        gone = debts_at(self.code).exclude(ended_at=None).order_by("id")
        other_bets = _other_bets(snapshot.state)
        return {
            str(sitting.id): render_to_string(
                "pit/live/player.html",
                {
                    "table": snapshot.table,
                    "sitting": sitting,
                    "caution": snapshot.stored.cautions.get(sitting.id),
                    "debt": abs(sitting.owed),
                    "other_bets": other_bets.get(sitting.id),
                },
            )
            for sitting in (*snapshot.sittings, *gone)
        }

    def _rounds(self) -> dict[str, str]:
        ended = Round.objects.filter(table_id=self.code).exclude(status=Round.Status.PLAYING)
        rows = ended.order_by("-number").values(
            "table_id",
            "number",
            "started_at",
            "status",
            "staked",
            "house_win",
            "marker_count",
            "flags",
        )
        return {
            str(row["number"]): self._pieces.draw("round", row["number"], round=row)
            for row in rows[:RECENT_ROUNDS]
        }

    def _papers(self) -> dict[str, str]:
        """The latest counts and slips, newest first."""
        counts = Count.objects.filter(table_id=self.code).exclude(kind="opener", is_handover=True)
        slips = Slip.objects.filter(table_id=self.code).select_related("void")
        draw, papers = self._pieces.draw, {}
        for count in counts.annotate(drop=standing_drop()).order_by("-event_number")[
            :RECENT_PAPERS
        ]:
            papers[count.event_number] = draw("count", count.id, count=count, drop=count.drop)
        for slip in slips.order_by("-event_number")[:RECENT_PAPERS]:
            papers[slip.event_number] = draw("slip", slip.id, slip=slip, is_void=slip.is_void)
        balances = BalanceSlip.objects.filter(table_id=self.code).order_by("-event_number")
        for balance in balances[:RECENT_PAPERS]:
            papers[balance.event_number] = draw("balance_slip", balance.id, slip=balance)
        payments = Goodwill.objects.filter(table_id=self.code).select_related("void")
        for it in payments.order_by("-event_number")[:RECENT_PAPERS]:
            papers[it.event_number] = draw("goodwill", it.id, payment=it, is_void=it.is_void)
        return {str(key): papers[key] for key in sorted(papers, reverse=True)[:RECENT_PAPERS]}


def _other_bets(state: TableState) -> dict[int, Value]:
    """By sitting, where a seated player has bets down on other people's boxes."""
    labels: dict[int, list[Value]] = {}
    for bet in sorted(state.round.bets if state.round else state.bets.values(), key=BET_ORDER):
        if (sitting := state.bettor_of(bet)) and bet.box not in sitting.boxes:
            labels.setdefault(sitting.id, []).append(slot_label(bet.slot))
    return {id_: joined(Phrase.COMMA, each) for id_, each in labels.items()}
