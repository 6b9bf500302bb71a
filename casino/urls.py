from django.urls import include, path

urlpatterns = [
    path("", include("casino.demo.urls")),
    path("", include("tables.live.urls")),
    path("", include("tables.live.screens.urls")),
    path("", include("tables.office.urls")),
    path("pit/", include("tables.pit.urls")),
    path("audit/", include("tables.audit.urls")),
]
