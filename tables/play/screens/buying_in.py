"""What the console asks before it takes or reverses a buy-in. It changes nothing."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Struct

from tables import names
from tables.access.pages import allow
from tables.blackjack.rules.slots import FRONT
from tables.core.actor import Actor, Role
from tables.core.money import to_decimal
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.forms.responses import json_response
from tables.models import Casino, Player, Sitting, Table
from tables.models.ledger import Account
from tables.play.store import buy_ins
from tables.play.store.limit_check import forbids_buy_in
from tables.play.store.reversals import reversible_buy_ins
from tables.players import finding
from tables.wording.sentences import say

MOST_LISTED = 14


class BuyInTerms(Struct):
    #: The kinds that the casino takes.
    paper_kinds: list[str]
    #: Why the paper would be refused, so that no supervisor is fetched in vain.
    refusal: str
    #: The two questions for the dealer. Each is empty if there is nothing to ask.
    size: str
    identification: str
    takes_a_supervisor: bool


class BuyInView(Struct):
    entry: int
    box: int
    amount: Decimal
    paid_with: str
    paper_kind: str
    paper_number: str
    at: float
    place: int


@allow(Role.DEALER)
def terms(request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    """Takes the fields of a `buy_in`, with `cents` in place of its amount."""
    table, asked = get_object_or_404(Table, code=table_code), request.GET
    box, place, cents = (_number(asked.get(name, "")) for name in ("box", "place", "cents"))
    present = Sitting.objects.filter(table=table, ended_at=None)
    sitting = present.filter(seat__box=box, place=place or FRONT).first()
    player = _named(asked.get("player", "")) or (sitting.player if sitting else None)
    paper_kind, refusal = asked.get("paper_kind", ""), ""
    if paper_kind:
        try:
            buy_ins.check_paper(paper_kind, asked.get("paper_number", ""), player)
        except Refusal as why:
            refusal = say(why)
    known = player if player and player.id else None
    is_cash = asked.get("paid_with") == Account.CASH
    questions = buy_ins.questions_about(table, sitting, known, cents, is_cash=is_cash)
    is_signed = buy_ins.takes_a_supervisor(table, paper_kind, cents)
    if cents and forbids_buy_in(known if player else sitting, cents, is_cash=is_cash):
        # Asked nothing, the console sends it at once, and its refusal alerts the pit.
        questions = buy_ins.Questions("", "")
        refusal = refusal or (say(Why.OVER_THEIR_LIMIT) if is_signed else "")
    return json_response(BuyInTerms(Casino.current().paper_kinds, refusal, *questions, is_signed))


@allow(Role.DEALER)
def reversible(_request: HttpRequest, _actor: Actor, table_code: str) -> HttpResponse:
    """The latest buy-ins that can be reversed, oldest first."""
    table = get_object_or_404(Table, code=table_code)
    shown = [
        BuyInView(
            it.id,
            it.sitting.home_box,
            to_decimal(it.amount),
            it.source,
            it.paper_kind,
            it.paper_number,
            it.at.timestamp(),
            it.sitting.place,
        )
        for it in reversible_buy_ins(table).select_related("sitting")[:MOST_LISTED]
    ]
    return json_response(shown[::-1])


def _named(typed: str) -> Player | None:
    """A player who is not yet saved stands for a new name."""
    if not (text := names.tidy_name(typed)):
        return None
    people = finding.people_of(finding.records_named(text))
    return people[0] if len(people) == 1 else Player(name=text)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 16 else 0
