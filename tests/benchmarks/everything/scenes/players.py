"""Players, as the pit, surveillance and other systems see them."""

from tests.benchmarks.everything.scenes.pit import WHY
from tests.benchmarks.everything.stage import CHIP
from tests.benchmarks.everything.steps import Command, Form, Get, Json, Post, Scene, Socket

PLAYER, EXCLUSION = "/pit/players/<player_id>", "/pit/players/exclusions/<exclusion_id>"
CASE, SITTING = "/surveillance/players/<player_id>", "/surveillance/sittings/<sitting_id>"
REGULAR = {"player_id": "<regular_id>"}
#: Part of very many names, a whole name, a card, a slip of the pen, and nobody's name.
_SOUGHT = ("ba", "<regular_name>", "000000500", "Bacedi Fogühajo", "<new_name>")

_RECORDS = [
    Form("pit", "/pit/players/new", {"name": "<new_name>"}),
    Form("pit", "/pit/players/new", {"name": "<new_name>"}),
    Form("pit", PLAYER, {"card_number": "7<new_word>"}),
    Form("pit", f"{PLAYER}/identification", {"born": "1980-01-01"}),
    Form("pit", f"{PLAYER}/somebody-else"),
    Form("pit", f"{PLAYER}/limits", {"loss_per_month": "500", "minutes_per_day": "120"}),
    Form("pit", f"{PLAYER}/limits", {"loss_per_month": "800"}),
    Form("pit", f"{PLAYER}/merge/<other_id>"),
    Form("pit", "/pit/players/merges/<merge_id>/undo", WHY),
    Form("pit", f"{PLAYER}/exclude", WHY),
    Form("pit", f"{EXCLUSION}/names", {"other_names": "<new_name>"}),
    Form("pit", f"{EXCLUSION}/lift", WHY),
    Form("supervisor", f"{EXCLUSION}/lift", {"answer": "lift"}),
]
_BY_PROGRAM = [
    Json("system", "POST", "/api/players", {"name": "<new_name>"}, status=201),
    Json("system", "PATCH", "/api/players/<player_id>", {"excluded": True}),
    Json("system", "PATCH", "/api/players/<player_id>", {"limits": {"loss_per_day": "500"}}),
]
_WATCHING = [
    Post("watcher", f"{CASE}/watch", **REGULAR),
    Command("seat_player", box=5, player="<regular_name>"),
    Post("watcher", f"{SITTING}/acknowledge"),
    Command("cash_out", box=5),
    Post("watcher", f"{CASE}/unwatch", **REGULAR),
    Post("watcher", CASE, {"text": "Bets rise late in the shoe."}, **REGULAR),
    Post("watcher", SITTING, {"text": "Sat down alone."}),
]
_PAGES = [
    Get("pit", "/pit/players/?day=<busy_day>"),
    *(Get("pit", f"/pit/players/?q={text}") for text in _SOUGHT),
    Get("pit", "/pit/players/twins"),
    Get("pit", PLAYER, note="a regular", **REGULAR),
    Get("pit", f"{PLAYER}/merge/", **REGULAR),
    Get("pit", "/audit/players/<player_id>/statement.pdf?from=<first_day>", **REGULAR),
    Get("system", "/api/players?limit=1000"),
    Get("system", "/api/players?name=<regular_name>"),
    Get("system", "/api/players/<player_id>"),
    *(Get("watcher", f"/surveillance/{end}") for end in ("", "floor", "tables/<table_code>")),
    Get("watcher", "/surveillance/watch-list?q=ba"),
    *(
        Get("watcher", f"{page}{end}", **REGULAR)
        for page in (CASE, SITTING)
        for end in ("", ".pdf")
    ),
    *(Socket("watcher", f"/ws/surveillance/{end}") for end in ("floor", "tables/<table_code>")),
]

SCENES = [
    *(Scene(CHIP, [step]) for step in _PAGES),
    *(Scene(CHIP, steps) for steps in (_RECORDS, _BY_PROGRAM, _WATCHING)),
]
