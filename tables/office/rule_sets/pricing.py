"""What a change of rules would have been worth, on the stakes that tables really took."""

from collections.abc import Callable, Collection, Iterator
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from django import forms
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from tables.access.pages import allow
from tables.access.scope import floor_order
from tables.blackjack.odds.figures import Odds
from tables.blackjack.odds.rounding import edge_on
from tables.blackjack.odds.worth import USUAL_VALUES, with_option
from tables.blackjack.rules.ruleset import Rules, house_options
from tables.blackjack.rules.settlement import FOR_DEALER, INSURANCE, MAIN
from tables.core.actor import Actor
from tables.forms.fields import DayField, refusal_shown_on, today
from tables.forms.responses import form_page
from tables.log.events import Configured, Created
from tables.log.reading import LATEST, entries_of_kind
from tables.models import Round, RuleSet, Wager
from tables.office.forms import OfficeForm
from tables.office.rule_sets.pages import READERS
from tables.office.table_setup import tables_in_order
from tables.play.stored_odds import cached_odds
from tables.wording.options import LABELS, change_key, in_words
from tables.wording.sentences import amount_text

Change = Callable[[Rules], Rules]


class Price(NamedTuple):
    """In cents. A win is theoretical: each stake times its edge."""

    main_bets: int = 0
    side_bets: int = 0
    win_before: int = 0
    win_after: int = 0


def prices(change: Change, tables: Collection[str], first: date, last: date) -> dict[str, Price]:
    """Each table's price. A side bet that the changed rules do not offer wins nothing."""

    @cache
    def before_and_after(rule_set_id: int, chip: int) -> list[tuple[Rules, Odds]]:
        rule_set = RuleSet.objects.get(id=rule_set_id)
        after = change(rule_set.rules)
        changed = RuleSet(game=after.game, options=house_options(after))
        return [
            (replace(it.rules, smallest_chip=chip), cached_odds(it)) for it in (rule_set, changed)
        ]

    def price(table: str) -> Iterator[Price]:
        for chip, rule_set_id, kind, stake, count in _stakes(table, first, last):
            bets = (stake * count, 0) if kind == MAIN else (0, stake * count)
            wins = (
                round(stake * count * edge_on(stake, kind, rules, odds))
                if kind == MAIN or kind in odds.side_bets
                else 0
                for rules, odds in before_and_after(rule_set_id, chip)
            )
            yield Price(*bets, *wins)

    return {table: _added(list(price(table))) for table in sorted(tables, key=floor_order)}


def _stakes(table: str, first: date, last: date) -> Iterator[tuple[int, int, str, int, int]]:
    """The smallest chip, rule set, wager and stake, with how often that was bet."""
    wagers = (
        Wager.objects.filter(
            round__table_id=table,
            round__gaming_day__range=(first, last),
            round__status=Round.Status.FINISHED,
            first_stake__gt=0,
        )
        .exclude(kind__in=[INSURANCE, FOR_DEALER])
        .exclude(outcome="dead")
    )
    changes = [
        (entry.at, entry.event.after["smallest_chip"])
        for entry in entries_of_kind(Created, Configured, logs=[table])
        if "smallest_chip" in entry.event.after
    ]
    for (since, chip), (until, _next_chip) in pairwise([*changes, (LATEST, 0)]):
        then = wagers.filter(round__started_at__gte=since, round__started_at__lt=until)
        bets = then.values_list("round__rule_set_id", "kind", "first_stake").annotate(Count("id"))
        for rule_set_id, kind, stake, count in bets:
            yield chip, rule_set_id, kind, stake, count


def _added(parts: Collection[Price]) -> Price:
    return Price(*map(sum, zip(*parts, strict=True)))


class PriceForm(OfficeForm, forms.Form):
    change = forms.ChoiceField(label=_("Change"))
    first = DayField(label=_("From gaming day"))
    last = DayField(label=_("To gaming day"))
    tables = forms.MultipleChoiceField(label=_("Tables"), widget=forms.CheckboxSelectMultiple)

    def __init__(self, query: Any, actor: Actor) -> None:
        last = today().replace(day=1) - timedelta(days=1)
        initial: dict[str, Any] = {"first": last.replace(day=1), "last": last}
        initial |= {"change": query.get("change", "blackjack_pays=6:5")}
        super().__init__(query if "first" in query else None, initial=initial)
        self.initial["tables"] = query.getlist("tables")
        self.changes: dict[str, tuple[str, Change]] = {
            change_key(option, value): (
                f"{LABELS[option]}: {in_words(option, value)}",
                _setting(option, value),
            )
            for option, values in USUAL_VALUES.items()
            for value in values
        }
        latest = {it.name: it for it in RuleSet.objects.order_by("name", "version")}
        for rule_set in latest.values():
            name = gettext("Move to {rule_set}").format(rule_set=rule_set)
            self.changes[f"rule_set={rule_set.id}"] = name, _moving_to(rule_set.rules)
        self._offer("change", [(key, name) for key, (name, _change) in self.changes.items()])
        # A table that is now retired or rated may have dealt on those days.
        has_dealt = Exists(Round.objects.filter(table=OuterRef("code")))
        dealt = tables_in_order().filter(Q(rule_set__isnull=False) | has_dealt)
        codes = filter(actor.may_reach, dealt.values_list("code", flat=True))
        self._offer("tables", [(code, code) for code in codes])

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field: Any = self.fields[name]
        field.choices = choices

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", _("This is before the first day."))


def _setting(option: str, value: Any) -> Change:
    return lambda rules: with_option(rules, option, value)


def _moving_to(other: Rules) -> Change:
    return lambda _rules: other


@allow(*READERS)
def price_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    form, found = PriceForm(request.GET, actor), {}
    if form.is_valid():
        name, change = form.changes[form.cleaned_data["change"]]
        with refusal_shown_on(form):
            by_table = prices(change, **form.values_of(["tables", "first", "last"]))
            total = _added(by_table.values())
            found = {
                "change": name,
                "rows": [(table, _in_words(price)) for table, price in by_table.items()],
                "total": _in_words(total),
                "took_bets": total.main_bets > 0,
            }
    return form_page(request, "office/price", form, **found)


def _in_words(price: Price) -> list[str]:
    gain = price.win_after - price.win_before
    return [*map(amount_text, price), f"+{amount_text(gain)}" if gain > 0 else amount_text(gain)]
