from django.urls import include, path

from casino.server import health, metrics
from tables.importing.pages import import_page

urlpatterns = [
    path("health", health.health),
    path("ready", health.ready),
    path("metrics", metrics.metrics),
    path("", include("casino.demo.urls")),
    path("api/", include("tables.api.urls")),
    path("", include("tables.play.screens.urls")),
    path("", include("tables.office.urls")),
    path("office/import", import_page, name="office-import"),
    path("pit/", include("tables.pit.urls")),
    path("surveillance/", include("tables.surveillance.urls")),
    path("manager/", include("tables.manager.urls")),
    path("audit/", include("tables.audit.urls")),
]
