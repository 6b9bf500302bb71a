from django.urls import path

from tables.live.screens import console

urlpatterns = [
    path("tables/<table:table_code>/dealer", console.dealer_console, name="dealer-console"),
    path("tables/<table:table_code>/dealer/round", console.round_to_put_right, name="dealer-round"),
]
