"""Gives a demo the days that it lacks, up to yesterday."""

from datetime import date, timedelta

from django.db import transaction

from casino.demo.past.day import MadeUpDay
from casino.demo.past.habits import ROSTERS
from casino.demo.plan import Plan
from tables.forms.fields import today
from tables.jobs.giving_way import then_giving_way
from tables.models import Casino, Count, Round, ShiftSummary, Table

#: Enough for last month to be whole on any day of this one.
DAYS = 63


def make_up_the_past(plan: Plan) -> None:
    """Yesterday comes first. Each day is saved whole, so a demo that is stopped can go on later."""
    if not Casino.objects.filter(is_demo=True).exists():
        raise ValueError("Only a demo can have a made-up past.")
    dealt = Table.objects.exclude(kind=Table.Kind.RATED).select_related("rule_set")
    tables = dealt.in_bulk(plan.codes[: len(ROSTERS)])
    rosters = {
        tables[code]: roster
        for code, roster in zip(plan.codes, ROSTERS, strict=False)
        if code in tables
    }
    made_up = ShiftSummary.objects.filter(is_made_up=True)
    first_real_day = today()
    for day in (first_real_day - timedelta(days=ago) for ago in range(1, DAYS + 1)):
        if not made_up.filter(gaming_day=day).exists():
            rows = MadeUpDay(day, rosters, _really_worked(day), plan.seed)
            with then_giving_way(), transaction.atomic():
                rows.save()


def _really_worked(day: date) -> set[tuple[str, str]]:
    """The tables' shifts that have rounds or books from an earlier run of the demo."""
    return {
        shift
        for model in (Round, Count)
        for shift in model.objects.filter(gaming_day=day).values_list("table", "shift").distinct()
    }
