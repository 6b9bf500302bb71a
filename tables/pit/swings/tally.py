"""The house's win in one gaming day, by table and sitting. Only what is new is read again."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from functools import reduce
from operator import or_

from django.db.models import Max, Q, Sum
from django.utils import timezone

from tables.blackjack.rules.settlement import FOR_DEALER
from tables.cage.estimating.days import RatedDay
from tables.cage.estimating.remembered import estimates_on
from tables.log.events import Amendment, result_of
from tables.log.reading import entries_of_kind
from tables.models import Round, Table, Wager

TABLES_A_QUERY = 50
#: An event may be committed this long after its own time.
LATE_COMMIT = timedelta(minutes=1)


class Tally:
    def __init__(self, day: date) -> None:
        self.day = day
        #: By table, then by sitting. None has the bets that are nobody's, or for the dealer.
        self.dealt: defaultdict[str, Counter[int | None]] = defaultdict(Counter)
        self.rated: dict[str, RatedDay] = {}
        self._log_lengths: dict[str, int] = {}
        self._last_rounds: dict[str, int] = {}
        self._read_at = timezone.now()
        self._corrections: set[tuple[str, int]] = set()

    def catch_up(self) -> set[str]:
        """Returns the tables at which something already added up has been put right."""
        lengths = dict(Table.objects.values_list("code", "log_length"))
        corrected = self._corrected_tables()
        for code in corrected:
            self.dealt.pop(code, None)
            self._last_rounds.pop(code, None)
        changed = [it for it in lengths if lengths[it] != self._log_lengths.get(it)]
        unread = sorted({*changed, *corrected})
        for start in range(0, len(unread), TABLES_A_QUERY):
            self._add_new_rounds(unread[start : start + TABLES_A_QUERY])
        rated = estimates_on(self.day, changed) if changed else {}
        for code in changed:
            before, now = self.rated.pop(code, RatedDay()), rated.get(code, RatedDay())
            if not now.follows_on(before):
                corrected.add(code)
            if now.steps or now.sittings:
                self.rated[code] = now
        self._log_lengths = lengths
        return corrected

    def _corrected_tables(self) -> set[str]:
        now, known = timezone.now(), self._corrections
        self._corrections = {
            (entry.log, entry.number)
            for entry in entries_of_kind(Amendment, since=min(self._read_at, now) - LATE_COMMIT)
            if (result := result_of(entry.event)) and result.is_restated
        }
        self._read_at = now
        return {code for code, _number in self._corrections - known}

    def _add_new_rounds(self, codes: list[str]) -> None:
        new = (
            Q(table=code, number__gt=self._last_rounds[code])
            if code in self._last_rounds
            else Q(table=code, gaming_day=self.day)
            for code in codes
        )
        rounds = Round.objects.filter(reduce(or_, new)).exclude(status=Round.Status.PLAYING)
        wagers = Wager.objects.filter(round__in=rounds)
        groups = wagers.values_list("round__gaming_day", "round__table", "sitting", "kind")
        for day, code, sitting, kind, net, last in groups.annotate(
            Sum("net"), Max("round__number")
        ):
            if day == self.day:
                self.dealt[code][None if kind == FOR_DEALER else sitting] -= int(net)
            self._last_rounds[code] = max(last, self._last_rounds.get(code, 0))
