from django.urls import path

from tables.manager.results import pages as results

urlpatterns = [
    path("", results.first_page, name="manager"),
]
