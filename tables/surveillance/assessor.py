"""Assesses the shoes that are due, and judges their players again. It loads NumPy."""

import logging
import time
from collections import defaultdict
from datetime import date
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import F

from tables.blackjack.assessing.choices import Dealt, PricedRound
from tables.blackjack.assessing.shoe import fronts_with_bets_behind, price_shoe, visits_in
from tables.blackjack.assessing.verdict import judge
from tables.blackjack.assessing.visit import Visit, total
from tables.blackjack.rules.record import RoundRecord, read_record
from tables.core.progress import report_progress
from tables.core.refusal import Refusal
from tables.jobs.giving_way import LONG_REST, NO_REST, then_giving_way
from tables.models import Assessment, Bookmark, Round, ShoeVisit, Sitting, SittingWorth
from tables.summaries.results.summing import RESULTS
from tables.surveillance.cases import read_visit
from tables.surveillance.due import SHOES_AT_ONCE, Due, work_due

#: While years of history are worked through, verdicts are brought up to date this often.
JUDGE_EVERY_SECONDS = 60

log = logging.getLogger(__name__)


class _Assessed(NamedTuple):
    shoe: int
    #: One of the two is None.
    player: int | None
    sitting: int | None
    visit: Visit
    worths: list[SittingWorth]
    priced_as_seer: bool | None


def catch_up() -> int:
    """Assess the shoes that are due, and count them. It may be cut short, or run twice at once."""
    done, judged_at = 0, time.monotonic()
    # A verdict can make shoes due again.
    while work := list(work_due()) or _due_after_judging():
        for due in work:
            _do(due)
            report_progress(done := done + len(due.shoes))
        if time.monotonic() - judged_at > JUDGE_EVERY_SECONDS:
            _judge_the_changed()
            judged_at = time.monotonic()
    return done


def _due_after_judging() -> list[Due]:
    _judge_the_changed()
    return list(work_due())


def _do(due: Due) -> None:
    for first in range(0, len(due.shoes) or 1, SHOES_AT_ONCE):
        shoes = due.shoes[first : first + SHOES_AT_ONCE]
        assessed = [each for shoe in shoes for each in _assess(shoe)]
        is_a_backlog = len(shoes) == SHOES_AT_ONCE
        with then_giving_way(LONG_REST if is_a_backlog else NO_REST), transaction.atomic():
            if not _holds_its_place(due):
                return
            _store(shoes, assessed)
            if first + SHOES_AT_ONCE >= len(due.shoes):
                due.after.save()


def _holds_its_place(due: Due) -> bool:
    """Locks the bookmark. False if another process has moved it meanwhile."""
    before = due.before or Bookmark(due.after.log, due.after.event)
    place = {"event": before.event, "shoe": before.shoe}
    now, _new = Bookmark.objects.select_for_update().get_or_create(log=before.log, defaults=place)
    return (now.event, now.shoe) == (before.event, before.shoe)


def _assess(shoe: int) -> list[_Assessed]:
    rows = Round.objects.filter(shoe=shoe).order_by("number")
    records, rules, days = {}, {}, {}
    for table, number, day, text in rows.values_list("table", "number", "gaming_day", "record"):
        name = f"{table}-{number}"
        try:
            record = read_record(text)
            records[name], rules[name], days[name] = record, record.rules, day
        except (msgspec.MsgspecError, Refusal) as fault:
            _pass_over(name, fault)
    ids = {sitting for record in records.values() for sitting in record.owners.values()}
    whose: dict[str, tuple[int | None, int | None]] = {}
    keys = {}
    for sitting in Sitting.objects.filter(id__in=ids).select_related("player"):
        who = (sitting.player.person_id, None) if sitting.player else (None, sitting.id)
        keys[sitting.id] = str(who)
        whose[str(who)] = who
    rounds = []
    for name, record in records.items():
        players = {slot: keys[it] for slot, it in record.owners.items() if it in keys}
        rounds.append(Dealt(name, rules[name], record.script, players, record.void is not None))
    found = set(Assessment.of_seers().values_list("player", "sitting"))
    fronts = {key: whose[key] in found for key in fronts_with_bets_behind(rounds)}
    seers = {key for key, is_seer in fronts.items() if is_seer}
    priced = price_shoe(rounds, lambda dealt, why: _pass_over(dealt.id, why), seers)
    return [
        _Assessed(shoe, *whose[key], visit, _worths(key, priced, records, days), fronts.get(key))
        for key, visit in visits_in(priced).items()
    ]


def _pass_over(round_: object, fault: Exception) -> None:
    log.warning("Round %s cannot be assessed. Run `cutcard verify`. %s", round_, fault)


def _worths(
    player: str, rounds: list[PricedRound], records: dict[str, RoundRecord], days: dict[str, date]
) -> list[SittingWorth]:
    """One person may have several sittings in a round, and each has its own bets."""
    parts = defaultdict(list)
    for priced in rounds:
        if part := priced.parts.get(player):
            name = str(priced.dealt.id)
            for slot, worth in part.worths.items():
                parts[records[name].owners[slot], days[name]].append(worth)
    return [
        SittingWorth(
            sitting_id=sitting,
            gaming_day=day,
            **{name: getattr(worth, name) for name in SittingWorth.FIGURES},
        )
        for (sitting, day), worth in zip(parts, map(total, parts.values()), strict=True)
    ]


def _store(shoes: list[int], assessed: list[_Assessed]) -> None:
    earlier = ShoeVisit.objects.filter(shoe__in=shoes)
    changed = set(earlier.values_list("assessment", flat=True))
    earlier.delete()
    assessments = {
        (player, sitting): Assessment.objects.get_or_create(player_id=player, sitting_id=sitting)[0]
        for player, sitting in {(each.player, each.sitting) for each in assessed}
    }
    visits = ShoeVisit.objects.bulk_create(
        ShoeVisit(
            assessment=assessments[each.player, each.sitting],
            shoe_id=each.shoe,
            has_count=each.visit.has_count,
            priced_as_seer=each.priced_as_seer,
            figures=msgspec.json.encode(each.visit).decode(),
        )
        for each in assessed
    )
    for each, visit in zip(assessed, visits, strict=True):
        for worth in each.worths:
            worth.visit = visit
    SittingWorth.objects.bulk_create(worth for each in assessed for worth in each.worths)
    changed |= {assessment.id for assessment in assessments.values()}
    Assessment.objects.filter(id__in=changed).update(changes=F("changes") + 1)
    RESULTS.mark_stale(Round.objects.filter(shoe__in=shoes).values_list("table", "gaming_day"))


def _judge_the_changed() -> None:
    for id_, changes in list(Assessment.out_of_date().values_list("id", "changes")):
        unchanged = Assessment.objects.filter(id=id_, changes=changes)
        visits = ShoeVisit.objects.filter(assessment=id_).order_by("shoe__started_at", "shoe")
        rows = list(visits.values_list("figures", "shoe__ended_at"))
        if not rows:
            unchanged.delete()
            continue
        verdict = judge([read_visit(figures) for figures, _ended in rows])
        unchanged.update(
            changes_judged=changes,
            figures=msgspec.json.encode(verdict).decode(),
            flags=" ".join(verdict.flags),
            gain=-verdict.worth.expected_loss(verdict.flags),
            last_played=rows[-1][1],
        )
