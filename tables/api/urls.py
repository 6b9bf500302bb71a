from django.urls import path

from tables.api import live, players
from tables.api.feed.reading import READ_FEED
from tables.api.guard import route
from tables.api.openapi import READ_DESCRIPTION
from tables.api.reports import READ_REPORT

urlpatterns = [
    path("tables/<table:table_code>", live.table_view),
    path("tables/<table:table_code>/commands", live.table_commands),
    path("feed", route(GET=READ_FEED)),
    path("reports/<str:name>", route(GET=READ_REPORT)),
    path("players", route(GET=players.LIST_PLAYERS, POST=players.ADD_PLAYER)),
    path("players/<int:player_id>", route(GET=players.READ_PLAYER, PATCH=players.CHANGE_PLAYER)),
    path("openapi.json", route(GET=READ_DESCRIPTION)),
]
