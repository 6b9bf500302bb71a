"""Fills an empty database with the demo's staff, rule sets and tables."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import CommandError
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from casino.demo import chips, credentials, pit_boss
from casino.demo.plan import Plan
from tables.blackjack.rules.ruleset import BOXES
from tables.core.actor import SYSTEM, Role
from tables.core.refusal import Refusal
from tables.log.appending import log_in_office
from tables.models import Casino, Chip, ChipList, RuleSet, Staff, Table
from tables.office.casino_settings import DUTIES, configure_casino
from tables.office.staff import store_staff
from tables.office.table_forms import FEWER_KEYS
from tables.play.store.change import changing
from tables.play.store.setup import configure, create_table

GUARDS = ("reread_ms", "double_tap_ms", "late_key_ms")
SECONDS_TO_DECIDE = 60


def holds_a_real_casino() -> bool:
    return not Casino.current().is_demo and (Staff.objects.exists() or Table.objects.exists())


@transaction.atomic
def set_up(plan: Plan) -> None:
    if holds_a_real_casino():
        raise CommandError(
            "This database holds a real casino. Give the demo a folder of its own, in "
            "CUTCARD_DATA_DIR, and no DATABASE_URL.",
            returncode=2,
        )
    if not Casino.current().is_demo:
        details = {"name": "Demo Casino", "is_demo": True, **dict.fromkeys(DUTIES, False)}
        configure_casino(SYSTEM, details)
        Casino.forget()
    if plan.separate_duties:
        configure_casino(SYSTEM, dict.fromkeys(DUTIES, True))
    if plan.counters_table:
        configure_casino(SYSTEM, {"assesses_play": True})
    _hire_staff()
    if plan.sensed_table and not Chip.objects.exists():
        listed = ChipList.objects.create()
        Chip.objects.bulk_create(
            Chip(tag=tag, listed_in=listed, value=value, is_withdrawn=False)
            for tag, value in chips.VALUES.items()
        )
        listed.place, listed.digest = 1, Chip.digests(Chip.objects.all())[listed.id]
        listed.save()
    for code in plan.codes:
        _set_up_table(plan, code)
    credentials.store_tokens(plan.codes)
    log_in_office(SYSTEM)


def directory(plan: Plan) -> dict[str, Any]:
    """The contents of demo.json."""
    games = dict(Table.objects.values_list("code", "rule_set__game"))
    screens = ("dealer", "seat", "pit", "audit")
    return {
        "url": plan.url,
        "pit": credentials.secret_for(Role.PIT),
        "auditor": credentials.secret_for(Role.AUDITOR),
        "screens": {name: plan.url + reverse("demo-enter", args=[name]) for name in screens},
        "tables": [
            {
                "id": code,
                "game": games[code],
                "dealer": credentials.secret_for(Role.DEALER, code),
                "agent": credentials.secret_for(Role.AGENT, code),
                "seats": [credentials.secret_for(Role.SEAT, code, box) for box in BOXES],
            }
            for code in plan.codes
        ],
    }


def _hire_staff() -> None:
    # The demo prints this password, so a slow hash would guard nothing.
    hasher = PBKDF2PasswordHasher()
    password = hasher.encode(credentials.PASSWORD, hasher.salt(), iterations=1)
    for username, name, role, badge in credentials.STAFF:
        if not Staff.objects.filter(Q(username=username) | Q(badge=badge)).exists():
            details = {"username": username, "name": name, "role": role.value, "badge": badge}
            store_staff(SYSTEM, None, details, password, credentials.PIN)


def _set_up_table(plan: Plan, code: str) -> None:
    is_robots = code in plan.robot_codes
    # Robots may deal faster than any hand, and their keys never bounce.
    settings: dict[str, Any] = {
        guard: 0 if is_robots else getattr(Table(), guard) for guard in GUARDS
    }
    settings["decision_seconds"] = SECONDS_TO_DECIDE if plan.is_credit(code) else 0
    settings |= dict.fromkeys(FEWER_KEYS, plan.fewer_keys and not plan.is_credit(code))
    settings["seats_decide"] |= code == plan.sensed_table
    kind = Table.Kind.CREDIT if plan.is_credit(code) else Table.Kind.CHIP
    if not Table.objects.filter(code=code).exists():
        rule_set = _rule_set_at(plan, code)
        create_table(Table(code=code, rule_set=rule_set, kind=kind, **settings), SYSTEM)
    else:
        if plan.behind:
            settings["rule_set_id"] = _rule_set_at(plan, code).id
        # A table left by an earlier demo keeps what cannot change while it is open or in play.
        for wanted in (settings, {"kind": kind}):
            with suppress(Refusal), changing(code, SYSTEM) as change:
                configure(change, **wanted)
    if not Table.objects.get(code=code).is_open:
        pit_boss.open_for_play(code, is_robots=is_robots)


def _rule_set_at(plan: Plan, code: str) -> RuleSet:
    name, game, options = plan.felt_at(code)
    named = {"name": name, "version": 1, "game": game}
    return RuleSet.objects.get_or_create(**named, defaults={"options": options})[0]
