from django.urls import include, path

from casino.server import health, metrics

urlpatterns = [
    path("health", health.health),
    path("ready", health.ready),
    path("metrics", metrics.metrics),
    path("", include("casino.demo.urls")),
    path("", include("tables.live.urls")),
    path("", include("tables.live.screens.urls")),
    path("", include("tables.office.urls")),
    path("pit/", include("tables.pit.urls")),
    path("audit/", include("tables.audit.urls")),
]
