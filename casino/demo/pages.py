"""The demo's front page, and the one-click ways in. A real casino has none of these."""

from uuid import uuid4

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from casino.demo import credentials
from casino.demo.past.waiting import is_being_made_up
from casino.demo.plan import VISITORS_BOX
from tables.access.actors import bearer_actor
from tables.access.pages import keep_token
from tables.blackjack.rules.ruleset import BOXES
from tables.blackjack.rules.slots import FRONT
from tables.core.actor import Role
from tables.core.money import to_decimal
from tables.models import Casino, ShiftSummary, Sitting, Table
from tables.play.store.submit import submit
from tables.wording.languages import asked_languages, with_languages

VISITORS_BALANCE = 100_000
_HOUSE_SCREENS = {
    "pit": (Role.PIT, "/pit/"),
    "audit": (Role.AUDITOR, "/audit/"),
    "surveillance": (Role.SURVEILLANCE, "/surveillance/"),
    "manager": (Role.MANAGER, "/manager/"),
    "plan": (Role.MANAGER, "/manager/plan"),
    "office": (Role.ADMINISTRATOR, "/office/"),
}


def front_page(request: HttpRequest) -> HttpResponse:
    if not Casino.current().is_demo:
        return redirect("/home")
    made_up = ShiftSummary.objects.filter(is_made_up=True)
    context = {
        "by_hand": _tables().exclude(dealer__username__startswith="robot-")[:2],
        "credit": _tables().filter(kind=Table.Kind.CREDIT)[:2],
        "has_a_past": is_being_made_up.is_set() or made_up.exists(),
        "staff": credentials.STAFF,
        "password": credentials.PASSWORD,
        "pin": credentials.PIN,
    }
    return render(request, "demo/front.html", context)


@never_cache
def enter(request: HttpRequest, screen: str) -> HttpResponse:
    """`?table=` and `?box=` choose another table or seat than the usual one.

    `?language=` is passed on.
    """
    if not Casino.current().is_demo:
        raise Http404
    code = box = None
    if screen in _HOUSE_SCREENS:
        role, address = _HOUSE_SCREENS[screen]
    elif screen in ("dealer", "seat", "sign"):
        role, table = Role(screen), _table_for(screen, request.GET.get("table"))
        code, address = table.code, f"/tables/{table.code}/{screen}"
        if role == Role.SEAT:
            box = _seat_for(table, request.GET.get("box", ""))
            address += f"/{box}"
    else:
        raise Http404
    response = redirect(with_languages(address, asked_languages(request)))
    keep_token(request, response, credentials.secret_for(role, code, box), role, code, box)
    return response


def _tables() -> QuerySet[Table]:
    dealt = Table.objects.exclude(kind=Table.Kind.RATED)
    return dealt.select_related("rule_set").order_by(Length("code"), "code")


def _table_for(screen: str, code: str | None) -> Table:
    tables = _tables().filter(code=code) if code and code.isalnum() else _tables()
    credit = tables.filter(kind=Table.Kind.CREDIT, is_open=True)
    table = (credit.first() if screen == "seat" else None) or tables.first()
    if table is None:
        raise Http404
    return table


def _seat_for(table: Table, asked: str) -> int:
    if asked in [str(box) for box in BOXES]:
        return int(asked)
    if not table.is_credit:
        return 1
    seated = Sitting.objects.filter(table=table, place=FRONT, ended_at=None)
    sitting = seated.filter(seat__box=VISITORS_BOX).first()
    dealer = bearer_actor(f"Bearer {credentials.secret_for(Role.DEALER, table.code)}")
    if dealer and (sitting is None or sitting.balance < table.min_bet):
        amount = str(to_decimal(VISITORS_BALANCE))
        buy_in = {"id": uuid4(), "type": "buy_in", "box": VISITORS_BOX, "amount": amount}
        submit(table.code, dealer, msgspec.json.encode(buy_in))
    return VISITORS_BOX
