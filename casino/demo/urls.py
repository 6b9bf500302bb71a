from django.urls import path

from casino.demo import pages

urlpatterns = [
    path("", pages.front_page, name="front"),
    path("demo/<slug:screen>", pages.enter, name="demo-enter"),
]
