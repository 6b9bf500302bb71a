from typing import Any

from django.urls import URLPattern, URLResolver, include, path

from tables.access.pages import View
from tables.models import Slip
from tables.pit.catching_up import pages as catching_up
from tables.pit.forms.exclusion import ExcludeForm, SomebodyElseForm
from tables.pit.forms.pit_form import PitForm
from tables.pit.forms.player import IdentificationForm
from tables.pit.forms.seating import MoveForm, SeatForm, TieForm, UnseatForm
from tables.pit.forms.table_control import HaltForm, LimitsForm, ResumeForm
from tables.pit.incidents import goodwill
from tables.pit.incidents import pages as incidents
from tables.pit.live.socket import DevicesSocket, FloorSocket, OneTableSocket
from tables.pit.pages import cage, count_room, day, floor, players, table_control, tray
from tables.pit.rated import pages as rated
from tables.pit.rated.buying_in import BuyInForm, MendForm
from tables.pit.rated.forms import RateOutForm, RatingForm
from tables.pit.rated.switch_forms import ToDealtForm, ToRatedForm
from tables.play.screens import editor


def form_at(route: str, page: View, form_class: type[PitForm], name: str) -> URLPattern:
    """An address of a page that serves several forms."""
    return path(route, page, {"form_class": form_class}, name=name)


about_a_sitting = [
    path("times", catching_up.correct_times, name="pit-late-times"),
    form_at("leave", table_control.about_sitting, UnseatForm, "pit-unseat"),
    form_at("player", table_control.about_sitting, TieForm, "pit-tie"),
    form_at("move", table_control.about_sitting, MoveForm, "pit-move"),
    form_at("rating", rated.about_sitting, RatingForm, "pit-rating"),
    form_at("buy-in", rated.about_sitting, BuyInForm, "pit-rated-buy-in"),
    form_at("reversal", rated.about_sitting, MendForm, "pit-rated-reversal"),
    form_at("out", rated.about_sitting, RateOutForm, "pit-rate-out"),
    path("settle/<int:amount>", floor.settle, name="pit-settle"),
]
at_a_table: list[URLPattern | URLResolver] = [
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
    path("goodwill/<int:goodwill_id>", goodwill.sheet, name="pit-goodwill"),
    path("boxes/<int:count_id>", count_room.box, name="pit-drop-box"),
    form_at("limits", table_control.about_table, LimitsForm, "pit-limits"),
    form_at("seat", table_control.about_table, SeatForm, "pit-seat"),
    form_at("halt", table_control.about_table, HaltForm, "pit-halt"),
    form_at("resume", table_control.about_table, ResumeForm, "pit-resume"),
    path("dealer", rated.change_dealer, name="pit-rated-dealer"),
    path("outage", catching_up.counts, name="pit-outage"),
    path("outage/lines", catching_up.lines, name="pit-outage-lines"),
    path("rounds/", table_control.earlier_round, name="pit-earlier-round"),
    path("editor", editor.in_the_pit, name="pit-editor"),
    path("rounds/<int:number>/correct", table_control.correct_round, name="pit-correct"),
    path("rounds/<int:number>/void", table_control.void_round, name="pit-void"),
    path("in", rated.rate_in, name="pit-rate-in"),
    form_at("rated-play", rated.switch, ToRatedForm, "pit-switch"),
    form_at("dealt-play", rated.switch, ToDealtForm, "pit-switch-back"),
    path("look", rated.look, name="pit-look"),
    path("left", rated.who_has_left, name="pit-rated-left"),
    path("requests/<int:number>/approve", floor.approve, name="pit-approve"),
    path("requests/<int:number>/decline", floor.decline, name="pit-decline"),
    path("sittings/<int:sitting_id>/", include(about_a_sitting)),
]
about_players = [
    path("", players.player_list, name="pit-players"),
    path("new", players.player_page, name="pit-new-player"),
    path("twins", players.twins, name="pit-player-twins"),
    path("<int:player_id>", players.player_page, name="pit-player"),
    form_at("<int:player_id>/identification", players.about, IdentificationForm, "pit-identify"),
    form_at("<int:player_id>/exclude", players.about, ExcludeForm, "pit-player-exclude"),
    form_at("<int:player_id>/somebody-else", players.about, SomebodyElseForm, "pit-player-clear"),
    path("<int:player_id>/limits", players.limits, name="pit-player-limits"),
    path("<int:player_id>/merge/", players.find_twin, name="pit-player-find-twin"),
    path("<int:player_id>/merge/<int:other_id>", players.merge, name="pit-player-merge"),
    path("merges/<int:merge_id>/undo", players.undo_merge, name="pit-player-undo-merge"),
    path("exclusions/<int:exclusion_id>/names", players.other_names, name="pit-player-names"),
    path("exclusions/<int:exclusion_id>/lift", players.lift, name="pit-player-lift"),
]
about_incidents = [
    path("", incidents.incident_list, name="pit-incidents"),
    path("new", incidents.new_incident, name="pit-new-incident"),
    path("<int:number>", incidents.incident_page, name="pit-incident"),
    path("<int:number>/player", incidents.name_the_player, name="pit-incident-player"),
    path("<int:number>/take-over", incidents.take_over, name="pit-take-over"),
    path("<int:number>/goodwill", goodwill.pay, name="pit-pay-goodwill"),
]
urlpatterns = [
    path("", floor.dashboard, name="pit"),
    path("tables/<table:table_code>/", include(at_a_table)),
    path("win", day.win_page, name="pit-win"),
    path("slips", day.slips_page, name="pit-slips"),
    path("paper-form", catching_up.blank_form, name="pit-paper-form"),
    path("cash", day.cash_page, name="pit-cash"),
    path("alerts", day.alerts_page, name="pit-alerts"),
    path("alerts/<int:alert_id>/acknowledge", incidents.acknowledge, name="pit-acknowledge"),
    path("players/", include(about_players)),
    path("incidents/", include(about_incidents)),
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
