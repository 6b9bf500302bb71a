from typing import Any

from django.urls import include, path

from tables.models import Slip
from tables.pit.forms.exclusion import ExcludeForm
from tables.pit.forms.player import IdentificationForm
from tables.pit.forms.seating import MoveForm, SeatForm, TieForm, UnseatForm
from tables.pit.forms.table_control import HaltForm, LimitsForm, ResumeForm
from tables.pit.live.socket import DevicesSocket, FloorSocket, OneTableSocket
from tables.pit.pages import cage, count_room, day, floor, players, table_control, tray
from tables.pit.rated import pages as rated
from tables.pit.rated.forms import BuyInForm, RateOutForm, RatingForm, ReversalForm

at_a_table = [
    path("", floor.table_view, name="pit-table"),
    path("open", tray.take_count, {"occasion": "open"}, name="pit-open"),
    path("spot-count", tray.take_count, {"occasion": "spot"}, name="pit-spot-count"),
    path("shift-count", tray.take_count, {"occasion": "shift"}, name="pit-shift-count"),
    path("close", tray.take_count, {"occasion": "close"}, name="pit-close"),
    path("counts/<int:count_id>", tray.count_sheet, name="pit-count"),
    path("fill", tray.write_slip, {"kind": Slip.Kind.FILL}, name="pit-fill"),
    path("credit", tray.write_slip, {"kind": Slip.Kind.CREDIT}, name="pit-credit"),
    path("slips/<int:number>", tray.slip_sheet, name="pit-slip"),
    path("slips/<int:number>/receive", cage.receive_credit, name="pit-receive"),
    path("fills/<int:fill_id>", cage.fill_sheet, name="pit-fill-sheet"),
    path("fills/<int:fill_id>/cancel", cage.cancel_fill, name="pit-cancel-fill"),
    path("balance-slips/<int:number>", cage.balance_slip, name="pit-balance-slip"),
    path("boxes/<int:count_id>", count_room.box, name="pit-drop-box"),
    path("limits", table_control.plain_form, {"form_class": LimitsForm}, name="pit-limits"),
    path("seat", table_control.plain_form, {"form_class": SeatForm}, name="pit-seat"),
    path("halt", table_control.plain_form, {"form_class": HaltForm}, name="pit-halt"),
    path("resume", table_control.plain_form, {"form_class": ResumeForm}, name="pit-resume"),
    path("rounds/", table_control.earlier_round, name="pit-earlier-round"),
    path("rounds/<int:number>/correct", table_control.correct_round, name="pit-correct"),
    path("rounds/<int:number>/void", table_control.void_round, name="pit-void"),
    path("in", rated.rate_in, name="pit-rate-in"),
    *(
        path(
            f"sittings/<int:sitting_id>/{end}", rated.about_sitting, {"form_class": form}, name=name
        )
        for end, form, name in (
            ("rating", RatingForm, "pit-rating"),
            ("buy-in", BuyInForm, "pit-rated-buy-in"),
            ("reversal", ReversalForm, "pit-rated-reversal"),
            ("out", RateOutForm, "pit-rate-out"),
        )
    ),
    path("requests/<int:number>/approve", floor.approve, name="pit-approve"),
    path("requests/<int:number>/decline", floor.decline, name="pit-decline"),
    path(
        "sittings/<int:sitting_id>/leave",
        table_control.about_sitting,
        {"form_class": UnseatForm},
        name="pit-unseat",
    ),
    path(
        "sittings/<int:sitting_id>/player",
        table_control.about_sitting,
        {"form_class": TieForm},
        name="pit-tie",
    ),
    path(
        "sittings/<int:sitting_id>/move",
        table_control.about_sitting,
        {"form_class": MoveForm},
        name="pit-move",
    ),
    path("sittings/<int:sitting_id>/settle/<int:amount>", floor.settle, name="pit-settle"),
]
about_players = [
    path("", players.player_list, name="pit-players"),
    path("new", players.player_page, name="pit-new-player"),
    path("twins", players.twins, name="pit-player-twins"),
    path("<int:player_id>", players.player_page, name="pit-player"),
    path(
        "<int:player_id>/identification",
        players.about_player,
        {"form_class": IdentificationForm},
        name="pit-player-identify",
    ),
    path(
        "<int:player_id>/exclude",
        players.about_player,
        {"form_class": ExcludeForm},
        name="pit-player-exclude",
    ),
    path("<int:player_id>/merge/", players.find_twin, name="pit-player-find-twin"),
    path("<int:player_id>/merge/<int:other_id>", players.merge, name="pit-player-merge"),
    path("merges/<int:merge_id>/undo", players.undo_merge, name="pit-player-undo-merge"),
    path("exclusions/<int:exclusion_id>/names", players.other_names, name="pit-player-names"),
    path("exclusions/<int:exclusion_id>/lift", players.lift, name="pit-player-lift"),
]
urlpatterns = [
    path("", floor.dashboard, name="pit"),
    path("tables/<table:table_code>/", include(at_a_table)),
    path("win", day.win_page, name="pit-win"),
    path("slips", day.slips_page, name="pit-slips"),
    path("cash", day.cash_page, name="pit-cash"),
    path("alerts", day.alerts_page, name="pit-alerts"),
    path("alerts/<int:alert_id>/acknowledge", floor.acknowledge, name="pit-acknowledge"),
    path("players/", include(about_players)),
    path("cage", cage.desk, name="cage"),
    path("count-room", count_room.desk, name="count-room"),
    path("devices", floor.devices, name="pit-devices"),
]

_sockets: dict[str, Any] = {
    "ws/pit/": FloorSocket,
    "ws/pit/devices": DevicesSocket,
    "ws/pit/tables/<table:table_code>/": OneTableSocket,
}
socket_patterns = [path(route, socket.as_asgi()) for route, socket in _sockets.items()]
