"""The house's rules for looking after players, as they stood in a period."""

from datetime import datetime
from typing import NamedTuple

from tables.audit.reports.report import Period
from tables.core.refusal import Refusal
from tables.log.backdating import entries_since
from tables.log.events import CasinoConfigured
from tables.models import Casino
from tables.models.casino import HOUSE_RULES
from tables.wording.sentences import say
from tables.wording.settings import settings_text

RULES = (*HOUSE_RULES, "watches_for_harm", "cash_log_over", "cash_report_over")


class RuleChange(NamedTuple):
    at: datetime
    by: str
    before: str
    after: str


class HouseRules(NamedTuple):
    at_the_end: list[str]
    changes: list[RuleChange]
    #: Why they cannot be told, if the log cannot be read.
    fault: str = ""


def house_rules(period: Period) -> HouseRules:
    try:
        return _as_logged(period)
    except Refusal as refusal:
        return HouseRules([], [], say(refusal))


def _as_logged(period: Period) -> HouseRules:
    """Works back from today's settings, through the changes that were logged."""
    (since, until), casino = period.span, Casino.current()
    rules, changes = {name: getattr(casino, name) for name in RULES}, []
    for entry in sorted(entries_since(since, CasinoConfigured), key=lambda it: -it.number):
        before, after = (
            {name: side[name] for name in RULES if name in side}
            for side in (entry.event.before, entry.event.after)
        )
        if entry.at >= until:
            rules |= before
        elif after:
            changes.append(RuleChange(entry.at, entry.by, *map(settings_text, (before, after))))
    return HouseRules([settings_text({name: it}) for name, it in rules.items()], changes[::-1])
