from django.urls import path

from tables.play.screens import (
    asking_who,
    buying_in,
    console,
    editor,
    key_card,
    my_play,
    seat,
    sign,
)
from tables.play.screens.seat_language import seat_language

urlpatterns = [
    path("tables/<table:table_code>/dealer", console.dealer_console, name="dealer-console"),
    path("tables/<table:table_code>/dealer/who", asking_who.who_is_it, name="dealer-who"),
    path("tables/<table:table_code>/dealer/editor", editor.at_console, name="dealer-editor"),
    path("tables/<table:table_code>/dealer/buy-ins", buying_in.reversible, name="dealer-buy-ins"),
    path("tables/<table:table_code>/dealer/terms", buying_in.terms, name="dealer-terms"),
    path("tables/<table:table_code>/keys", key_card.key_card, name="key-card"),
    path("tables/<table:table_code>/seat/<int:box>", seat.seat_screen, name="seat-screen"),
    path("tables/<table:table_code>/seat/<int:box>/rounds", seat.last_rounds, name="seat-rounds"),
    path("tables/<table:table_code>/seat/<int:box>/my-play", my_play.my_play, name="seat-my-play"),
    path("tables/<table:table_code>/seat/<int:box>/limits", my_play.tighten, name="seat-limits"),
    path("tables/<table:table_code>/seat/<int:box>/language", seat_language, name="seat-language"),
    path("tables/<table:table_code>/sign", sign.table_sign, name="table-sign"),
]
