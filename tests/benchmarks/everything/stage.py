"""A served casino with its people, and the values that a step names in angle brackets."""

import re
from datetime import timedelta
from random import Random
from string import ascii_lowercase

from django.db import transaction
from django.db.models import Count as Number
from django.db.models import Max, Min

from casino.demo import credentials, pit_boss
from tables import models
from tables.access.tokens import issue_token
from tables.cage import periods
from tables.core.actor import SYSTEM, Role
from tables.forms.fields import today
from tables.log.appending import log_in_office
from tables.models import Player, Round, RuleSet, Staff, Table
from tables.models.token import Grant
from tables.play.store.change import changing
from tables.play.store.setup import create_table
from tables.play.store.snapshot import read_snapshot
from tests.access.caller import Caller
from tests.access.cast import PEOPLE, signed_in
from tests.dealt_table import add_rule_set
from tests.pit.rated.rated_table import ROULETTE

#: The first three are tables of the long history. A new casino is given them too.
CHIP, CLASSIC, CREDIT, CROWDED, RATED = "T1", "T2", "T3", "B1", "R1"
_DEALT = {
    CHIP: ("free_bet", "chip", None),
    CLASSIC: ("classic", "chip", None),
    CREDIT: ("free_bet", "credit", None),
    CROWDED: ("free_bet", "credit", {"bets_per_box": 3}),
}
#: The role and box of each token that a dealt table has.
_SCREENS = {
    "console": (Role.DEALER, None),
    "seat": (Role.SEAT, 3),
    "sign": (Role.SIGN, None),
    "agent": (Role.AGENT, None),
}
METRICS_TOKEN = "metrics"


class Stage:
    def __init__(self, casino):
        self.casino, self.table_code = casino, None
        self.callers, self.chance = {}, Random(1)
        #: What earlier steps have left for later ones, by name.
        self.remembered = {}
        #: The step in hand, and what has gone wrong so far.
        self.step, self.failures = None, []

    def serve(self):
        self._open()
        self.casino.environment["CUTCARD_METRICS_TOKEN"] = METRICS_TOKEN
        self.casino.serve()

    @transaction.atomic
    def _open(self):
        """Opens every table, and gives everybody a session or a token."""
        for code, (game, kind, options) in _DEALT.items():
            if not Table.objects.filter(code=code).exists():
                rule_set = add_rule_set(f"{code} rules", game, options)
                create_table(Table(code=code, rule_set=rule_set, kind=kind), SYSTEM)
            for name, (role, box) in _SCREENS.items():
                self._give_token((name, code), issue_token(SYSTEM, role, name, code, box))
        create_table(Table(code=RATED, **ROULETTE), SYSTEM)
        for table in Table.objects.all():
            pit_boss.open_for_play(table.code, is_robots=False)
        for name, (role, only_table) in (PEOPLE | {"supervisor": (Role.PIT, None)}).items():
            if only_table is None:
                self.sign_in(name, role)
        pit = Staff.objects.get(username="pit")
        self._give_token("pit_token", issue_token(SYSTEM, Role.PIT, "pit", staff=pit))
        self._give_token("system", issue_token(SYSTEM, Role.PROGRAM, "system", grants=Grant.values))
        self._give_token("monitor", METRICS_TOKEN)
        self._give_token("nobody", None)
        log_in_office(SYSTEM)

    def sign_in(self, username, role):
        self.callers[username] = Caller(self.casino.port, **signed_in(username, role, None))

    def caller(self, name):
        return self.callers[(name, self.table_code) if name in _SCREENS else name]

    def look_at(self, step, path, answer):
        """Called with the answer to every request. Timing has no use for it."""

    def fill_in(self, it, parts=None):
        """Replaces each <name> in a text, list or dictionary. One alone keeps its value's type."""
        if isinstance(it, dict):
            return {name: self.fill_in(value, parts) for name, value in it.items()}
        if isinstance(it, list):
            return [self.fill_in(value, parts) for value in it]
        if not isinstance(it, str):
            return it
        if alone := re.fullmatch(r"<(\w+)>", it):
            return self._value(alone[1], parts or {})
        return re.sub(r"<(\w+)>", lambda part: str(self._value(part[1], parts or {})), it)

    def _value(self, name, parts):
        if name in parts:
            return self.fill_in(parts[name])
        return self.remembered[name] if name in self.remembered else VALUES[name](self)

    def _give_token(self, name, token):
        self.callers[name] = Caller(self.casino.port, token=token)


def _newest(model, column="id", back=0):
    return lambda _: getattr(model.objects.order_by("-pk")[back], column)


def _newest_here(model, column="id"):
    return lambda it: getattr(model.objects.filter(table=it.table_code).latest("id"), column)


def _word(stage):
    """It is like no other, so that no page stops to ask about a near match."""
    return "".join(stage.chance.choices(ascii_lowercase, k=10))


def _regular():
    """The player with the most sittings."""
    named = models.Sitting.objects.exclude(player=None).values("player")
    return Player.objects.get(id=named.annotate(n=Number("id")).latest("n", "player")["player"])


def _busy_day(_stage):
    days = Round.objects.aggregate(first=Min("gaming_day"), last=Max("gaming_day"))
    return max(days["first"], days["last"] - timedelta(days=1))


def _tray(stage):
    with changing(stage.table_code, SYSTEM) as change:
        return f"{periods.expected_tray(change) / 100:.2f}"


VALUES = {
    "table_code": lambda it: it.table_code,
    "box": lambda _: 3,
    "scratch": lambda it: it.casino.folder.parent,
    "new_word": _word,
    "new_name": lambda it: f"{_word(it)} {_word(it)}".title(),
    "pin": lambda _: credentials.PIN,
    "dealers_badge": lambda _: Staff.objects.get(username="dealer").badge,
    "supervisors_badge": lambda _: Staff.objects.get(username="supervisor").badge,
    "today": lambda _: today(),
    "busy_day": _busy_day,
    "first_day": lambda _: Round.objects.earliest("id").gaming_day,
    "early_round_id": lambda _: Round.objects.earliest("id").id + 100,
    "largest_payout": lambda _: models.Wager.objects.aggregate(net=Max("net"))["net"] // 100,
    "busy_dealer_id": lambda _: Round.objects.earliest("id").dealer_id,
    "regular_id": lambda _: _regular().id,
    "regular_name": lambda _: _regular().name,
    "tray": _tray,
    "request": lambda it: read_snapshot(it.table_code).state.request.number,
    "tables_rule_set_id": lambda it: Table.objects.get(code=it.table_code).rule_set_id,
    # The newest of each at the scene's table
    "round_number": _newest_here(Round, "number"),
    "sitting_id": _newest_here(models.Sitting),
    "count_id": _newest_here(models.Count),
    "fill_id": _newest_here(models.FillRequest),
    "goodwill_id": _newest_here(models.Goodwill),
    "slip_number": _newest_here(models.Slip, "number"),
    "balance_slip_number": _newest_here(models.BalanceSlip, "number"),
    # The newest of each in the casino
    "player_id": _newest(Player),
    "player_name": _newest(Player, "name"),
    "other_id": _newest(Player, back=1),
    "newest_sitting_id": _newest(models.Sitting),
    "merge_id": _newest(models.Merge),
    "exclusion_id": _newest(models.Exclusion),
    "incident_number": _newest(models.Incident, "number"),
    "alert_id": _newest(models.Alert),
    "staff_id": _newest(Staff),
    "token_id": _newest(models.Token),
    "rule_set_id": _newest(RuleSet),
    "terms_id": _newest(models.TermsProposal),
    "proposal_id": _newest(models.Proposal),
}
