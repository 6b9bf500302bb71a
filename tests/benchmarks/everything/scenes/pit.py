"""The pit at its tables, the cage and the count room."""

from tests.benchmarks.everything.scenes.dealing import A_WIN, NEW_SHOE, RAISE_THE_BET, SIGNED
from tests.benchmarks.everything.stage import CHIP, CREDIT, RATED
from tests.benchmarks.everything.steps import Command, Form, Get, Json, Post, Scene, Socket

AT = "/pit/tables/<table_code>"
SITTING = f"{AT}/sittings/<sitting_id>"
WHY = {"reason": "Seen on camera"}
_DEALER_SIGNS = {"badge": "<dealers_badge>", "pin": "<pin>"}
_COUNT = {"chip_50": "<tray>", "note": "As found", **_DEALER_SIGNS}
_SLIP = {"chip_500": "100", "cashier": "Cy", "runner": "Rui", **_DEALER_SIGNS}


def _cage_signs(does):
    return Form("admin", "/office/settings", {"cage_signs": "on" if does else ""})


_COUNTS = [
    Form("pit", f"{AT}/spot-count", _COUNT),
    Form("pit", f"{AT}/shift-count", _COUNT),
    Form("pit", f"{AT}/close", _COUNT),
    Form("pit", f"{AT}/counts/<count_id>", {"amount": "0"}),
    Form("counter", f"{AT}/boxes/<count_id>", {"amount": "5", **WHY}),
    Form("pit", f"{AT}/open", _COUNT | {"chip_50": "35000"}),
    Form("pit", f"{AT}/rated-play", _COUNT | WHY),
    Get("pit", f"{AT}/", note="on rated play"),
    Form("pit", f"{AT}/dealt-play", _COUNT),
]
_SLIPS = [
    Form("pit", f"{AT}/fill", _SLIP),
    Form("pit", f"{AT}/slips/<number>", WHY | SIGNED, number="<slip_number>"),
    _cage_signs(True),
    Form("pit", f"{AT}/fill", _SLIP),
    Form("pit", f"{AT}/fills/<fill_id>/cancel", WHY),
    Form("pit", f"{AT}/fill", _SLIP),
    Form("cashier", f"{AT}/fills/<fill_id>", {"runner": "Rui"}),
    Form("pit", f"{AT}/fills/<fill_id>", _DEALER_SIGNS),
    Form("pit", f"{AT}/credit", _SLIP),
    Form("cashier", f"{AT}/slips/<number>/receive", {"amount": "100"}, number="<slip_number>"),
    _cage_signs(False),
]
_CONTROL = [
    Form("pit", f"{AT}/limits", {"max_bet": "900"}),
    Form("pit", f"{AT}/limits", {"max_bet": "1000"}),
    Form("pit", f"{AT}/halt", WHY),
    Form("pit", f"{AT}/resume", WHY),
    Form("pit", f"{AT}/halt", WHY),
    Command("resume", "pit_token", **WHY),
    Command("call"),
    Post("pit", "/pit/alerts/<alert_id>/acknowledge"),
]
_PUTTING_RIGHT = [
    *NEW_SHOE,
    Command("buy_in", box=3, amount="100"),
    *A_WIN,
    Command("cash_out", box=3),
    Get("pit", f"{AT}/rounds/?round=<round_number>", status=302),
    Get("pit", f"{AT}/rounds/<number>/correct", number="<round_number>"),
    Json("pit", "POST", f"{AT}/editor", {"touches": [RAISE_THE_BET]}),
    Command("correct", "pit_token", round="<round_number>", edits=[RAISE_THE_BET], **WHY),
    Post("supervisor", f"{AT}/requests/<number>/decline", number="<request>"),
    Form("pit", f"{AT}/rounds/<number>/void", WHY, number="<round_number>"),
    Post("supervisor", f"{AT}/requests/<number>/approve", number="<request>"),
    Post("pit", f"{SITTING}/settle/<amount>", amount=1000),
]
_SEATS = [
    Form("pit", f"{AT}/seat", {"box": "2", "player": "<regular_name>"}),
    Command("buy_in", box=2, amount="100"),
    Form("pit", f"{SITTING}/leave"),
    Get("cashier", f"{AT}/balance-slips/<number>", number="<balance_slip_number>"),
    Command("buy_in", box=2, amount="100"),
    Form("pit", f"{SITTING}/player", {"player": "<regular_name>"}),
    Form("pit", f"{SITTING}/move", {"to": CHIP, "box": "2"}),
    Form("pit", f"{SITTING}/leave", table_code=CHIP, sitting_id="<newest_sitting_id>"),
]
_RATING = [
    Form("pit", f"{AT}/in", {"box": "1", "player": "<regular_name>", "average_bet": "25"}),
    Form("pit", f"{SITTING}/rating", {"average_bet": "50"}),
    Form("pit", f"{SITTING}/buy-in", {"amount": "100"}),
    Form("pit", f"{AT}/look", {"total": "20000", "is_right": "2000000 True False"}),
    Get("pit", f"{AT}/", note="rated"),
    Form("pit", f"{SITTING}/reversal", SIGNED),
    Form("pit", f"{SITTING}/out", {"chips_out": "0"}),
    Get("pit", f"{SITTING}/times"),
    Get("pit", f"{AT}/left"),
    Form("pit", f"{AT}/dealer", {"dealer": ""}),
]
_INCIDENT, _NEWEST = "/pit/incidents/<number>", {"number": "<incident_number>"}
_INCIDENTS = [
    Form("pit", "/pit/incidents/new?table=<table_code>", {"text": "Says that she stood"}),
    Form("pit", f"{_INCIDENT}/player", {"player": "<regular_name>"}, **_NEWEST),
    Form("pit", f"{_INCIDENT}/goodwill", {"amount": "25", **_DEALER_SIGNS}, **_NEWEST),
    Form("pit", f"{AT}/goodwill/<goodwill_id>", WHY | SIGNED),
    Form("pit", _INCIDENT, {"camera": "4", "outcome": "The hand stands"}, **_NEWEST),
    Form("pit", "/pit/incidents/new?kind=handover", {"text": "The shoe sticks"}),
    Get("pit", "/pit/incidents/"),
    Get("pit", "/pit/incidents/?q=stood"),
    Post("pit", f"{_INCIDENT}/take-over", **_NEWEST),
]
_PAGES = [
    *(Get("pit", route) for route in ("/pit/", f"{AT}/", "/pit/devices")),
    *(Get("pit", f"/pit/{page}?day=<busy_day>") for page in ("win", "slips", "cash", "alerts")),
    *(Get("pit", route) for route in ("/pit/paper-form", f"{AT}/outage", f"{AT}/outage/lines")),
    Get("cashier", "/pit/cage"),
    Get("counter", "/pit/count-room"),
    *(Socket("pit", f"/ws/pit/{end}") for end in ("", "devices", "tables/<table_code>/")),
]

SCENES = [
    *(Scene(CHIP, [step]) for step in _PAGES),
    Scene(CHIP, _SLIPS),
    Scene(CHIP, _CONTROL),
    Scene(CHIP, _INCIDENTS),
    Scene(CREDIT, _PUTTING_RIGHT),
    Scene(CREDIT, _SEATS),
    Scene(RATED, _RATING),
    Scene(CHIP, _COUNTS),
]
