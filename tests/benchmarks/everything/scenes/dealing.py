"""A table's commands, and its screens."""

from uuid import uuid4

from tests.benchmarks.everything.stage import CHIP, CLASSIC, CREDIT, CROWDED
from tests.benchmarks.everything.steps import Command, Get, Json, Post, Scene, Socket, deal

SCREEN = "/tables/<table_code>"
SIGNED = {"badge": "<supervisors_badge>", "pin": "<pin>"}
RAISE_THE_BET = {"edit": "bet", "box": 3, "bet": "15"}
TAKE_OUT_A_CARD = {"edit": "take_out", "at": {"box": 2, "nth": 0}}
NEW_SHOE = deal("shuffle next")
#: A round of Free Bet that box 3 wins.
A_WIN = [Command("bet", box=3, bet="10"), *deal("TS 9D QH 8C stand next")]

FIRST_ROUNDS = [
    Scene(
        code,
        [
            *NEW_SHOE,
            Command("buy_in", box=3, amount="100", player="Ada Lovelace"),
            *A_WIN,
            Command("cash_out", box=3),
        ],
    )
    for code in (CHIP, CREDIT)
]

_A_FULL_TABLE = [
    *NEW_SHOE,
    Command("practice_bets"),
    Command("clear_bets"),
    *(Command("bet", box=box, bet="10", side_bets={"any_pair": "5"}) for box in range(1, 8)),
    Command("undo"),
    Command("bet", box=7, bet="10"),
    *deal("8S 6S 2S TS TC KD KH 6D  8H 5S 3S QS QC JD JH TD"),
    Command("cut_card"),
    Command("unused_keys", count=1),
    *deal("split 9C stand 9H stand double 9S hit 4S TH stand stand stand stand stand"),
    *deal("7C next"),
    Json(
        "console", "POST", f"{SCREEN}/dealer/editor", {"touches": [TAKE_OUT_A_CARD, RAISE_THE_BET]}
    ),
    Command("correct", round="<round_number>", edits=[RAISE_THE_BET], reason="Seen on camera"),
    Command("decline", "pit_token", request="<request>"),
    Command("void", round="<round_number>", reason="Seen on camera"),
    Command("approve", request="<request>", **SIGNED),
]
_AN_ACE_UP = [
    *NEW_SHOE,
    Command("bet", box=3, bet="10"),
    *deal("next TS 5C discard"),
    *deal("AD 6H next"),
    Command("insure", box=3),
    Command("next"),
    Command("peek", blackjack=False),
    *deal("surrender 9C next"),
]
_A_HELD_CARD = [
    *NEW_SHOE,
    Command("bet", box=3, bet="10"),
    *deal("TS 9D QH 8C 2C"),
    Command("answer", answer="hit"),
    *deal("next next"),
    Command("bet", box=3, bet="10"),
    Command("practice_card"),
    Command("call"),
    Command("void", "pit_token", reason="A misdeal"),
]
_A_LIMIT = {"limit": "loss_per_month", "figure": 1_000_000}
_A_LIMIT |= {"sitting": "<sitting_id>", "player": "<player_id>"}
_A_SEAT = [
    *NEW_SHOE,
    Get("console", f"{SCREEN}/dealer/who?text=<regular_name>"),
    Get("console", f"{SCREEN}/dealer/who?text=<new_name>"),
    Get("console", f"{SCREEN}/dealer/terms?player=<regular_name>&box=3&cents=10000&paid_with=cash"),
    Command("seat_player", box=3, player="<new_name>"),
    Command("buy_in", box=3, amount="200"),
    Command("buy_in", box=3, amount="50"),
    Get("console", f"{SCREEN}/dealer/buy-ins"),
    Command("reverse_buy_in", box=3, amount="50", **SIGNED),
    Command("claim_box", "seat", box=4),
    Command("release_box", "seat", box=4),
    Command("choose_side_bets", "seat", side_bets=["any_pair"]),
    *A_WIN,
    Command("rebet", "seat"),
    Command("ready", "seat"),
    Command("clear_bets"),
    Command("tip", "seat", box=3, amount="5"),
    Get("seat", f"{SCREEN}/seat/<box>"),
    Get("seat", f"{SCREEN}/seat/<box>/rounds"),
    Json("seat", "POST", f"{SCREEN}/seat/<box>/limits", _A_LIMIT, status=204),
    Post("seat", f"{SCREEN}/seat/<box>/language", {"chosen": "es"}, status=200),
    Command("cash_out", box=3),
    Command("buy_in", box=3, amount="100", player="<regular_name>"),
    Get("seat", f"{SCREEN}/seat/<box>/my-play"),
    Command("send_to_cage", "pit_token", box=3),
]
_EVERY_PLACE = [{"box": box, "place": place} for box in range(1, 8) for place in (1, 2, 3)]
_THREE_ON_A_BOX = [
    *NEW_SHOE,
    *(Command("buy_in", amount="100", **at) for at in _EVERY_PLACE),
    Command("follow", "seat", doubles=True, splits=False),
    *(Command("bet", bet="10", side_bets={"any_pair": "5"}, **at) for at in _EVERY_PLACE),
    *deal("8S TS TH TD TC KD KH 9D  8H QS QH QD QC JD JH"),
    *deal("split 9C stand 9H stand stand stand stand stand stand stand 9S next"),
    *(
        Get(who, route, note="21 bets", number="<round_number>")
        for who, route in (
            ("pit", "/pit/tables/<table_code>/"),
            ("pit", "/pit/tables/<table_code>/rounds/<number>/correct"),
            ("auditor", "/audit/rounds/<table_code>/<number>"),
            ("auditor", "/audit/rounds/<table_code>/<number>.pdf"),
        )
    ),
    *(Command("cash_out", **at) for at in _EVERY_PLACE),
]
_THE_STAFF = [
    Command("tap_out"),
    Command("tap_in", badge="<dealers_badge>", pin="<pin>"),
    Command("call"),
    Command("answer_call", "pit_token"),
]
_SCREENS = [
    Get("dealer", "/tables/"),
    Get("console", f"{SCREEN}/dealer"),
    Get("console", f"{SCREEN}/keys"),
    Get("sign", f"{SCREEN}/sign"),
    Get("console", "/api/tables/<table_code>"),
    Socket("console", "/ws/tables/<table_code>"),
    Socket("agent", "/ws/agent", {"type": "hello", "spool": str(uuid4()), "spooled": 0}),
]

SCENES = [
    Scene(CHIP, _A_FULL_TABLE),
    Scene(CLASSIC, _AN_ACE_UP),
    Scene(CHIP, _A_HELD_CARD),
    Scene(CREDIT, _A_SEAT),
    Scene(CROWDED, _THREE_ON_A_BOX),
    Scene(CHIP, _THE_STAFF),
    *(Scene(CHIP, [step]) for step in _SCREENS),
]
