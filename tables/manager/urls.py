from typing import Any

from django.urls import path

from tables.manager import live
from tables.manager.demand.pages import demand_page
from tables.manager.explanations import pages as explanations
from tables.manager.plan.pages import plan_page
from tables.manager.results import pages as results

urlpatterns = [
    path("", results.first_page, name="manager"),
    path("demand", demand_page, name="manager-demand"),
    path("results.pdf", results.first_page_pdf, name="manager-pdf"),
    path("why/<part>", results.why, name="manager-why"),
    path("plan", plan_page, name="manager-plan"),
    path("floor", live.floor, name="manager-floor"),
    path("explanations", explanations.every_month, name="manager-explanations"),
    path("explanations/month", explanations.one_month, name="manager-explanation"),
]

_floor_socket: Any = live.ReadOnlyFloorSocket.as_asgi()
socket_patterns = [path("ws/manager/floor", _floor_socket)]
