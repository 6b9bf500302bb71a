from django.urls import path

from tables.surveillance import pages
from tables.surveillance.live import WatchingSocket

urlpatterns = [
    path("", pages.ranked_list, name="surveillance"),
    path("watch-list", pages.watched, name="surveillance-watch-list"),
    path("floor", pages.floor, name="surveillance-floor"),
    path("tables/<table:table_code>", pages.floor, name="surveillance-table"),
    path("players/<int:player_id>", pages.case_page, name="surveillance-player"),
    path("players/<int:player_id>.pdf", pages.case_pdf),
    path("players/<int:player_id>/watch", pages.set_watch, {"is_on": True}),
    path("players/<int:player_id>/unwatch", pages.set_watch, {"is_on": False}),
    path("sittings/<int:sitting_id>", pages.case_page, name="surveillance-sitting"),
    path("sittings/<int:sitting_id>.pdf", pages.case_pdf),
    path("sittings/<int:sitting_id>/acknowledge", pages.acknowledge, name="surveillance-seen"),
]

socket_patterns = [
    path(route, WatchingSocket.as_asgi())  # type: ignore[arg-type]
    for route in ("ws/surveillance/floor", "ws/surveillance/tables/<table:table_code>")
]
