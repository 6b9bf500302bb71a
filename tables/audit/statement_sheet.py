"""A player's statement on paper. The player reads it, so it says nothing of their worth."""

from collections.abc import Iterator
from datetime import date

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from tables.access.scope import floor_order
from tables.audit.replay.paper import Paper, running_on
from tables.audit.reports.report import Period
from tables.models import Casino, Player
from tables.models.player_limit import OWN_LIMITS, Limit
from tables.players.limits.setting import OwnLimits, limits_of
from tables.players.statement import PlayedDay, days_played, goodwill_paid
from tables.wording.limits import time_text
from tables.wording.rounds import signed_text
from tables.wording.sentences import amount_text

TYPE_SIZE = 10
_ESTIMATE = "*"


def statement_sheet(person: Player, period: Period) -> bytes:
    days, limits = days_played(person, *period.scope), limits_of(person)
    goodwill = goodwill_paid(person, *period.scope)

    def write(paper: Paper) -> None:
        _title(paper, person, period)
        _play(paper, days)
        _goodwill(paper, goodwill)
        _limits(paper, limits)
        _foot(paper)

    return running_on(write, TYPE_SIZE)


def _title(paper: Paper, person: Player, period: Period) -> None:
    casino, title = Casino.current(), _("Statement of play")
    paper.set_title(f"{title} · {person}")
    paper.say(casino.name, scale=1.3)
    paper.say(title, scale=2.4, bold=True)
    paper.ln(4)
    paper.say(str(person), scale=1.3, bold=True)
    if person.card_number:
        paper.say(pgettext("a player's card", "Card {number}").format(number=person.card_number))
    span = _("From {first} to {last}")
    paper.say(span.format(first=date_format(period.first), last=date_format(period.last)))
    if period.tables is not None:
        tables = ", ".join(sorted(period.tables, key=floor_order))
        partial = _("This covers only these tables: {tables}. Any play at others is left out.")
        paper.say(partial.format(tables=tables), bold=True)
    if casino.is_demo:
        paper.say(_("Practice: no real money was played."), bold=True)
    paper.ln(5)


def _play(paper: Paper, days: dict[date, PlayedDay]) -> None:
    if not days:
        paper.say(_("No play is recorded on these days."), scale=1.3)
        return
    played, headings = days.values(), [_("Buy-ins"), _("Total bet"), _("Won or lost")]
    net, is_estimate = sum(it.net for it in played), any(it.is_estimate for it in played)
    paper.say(_outcome(net) + _ESTIMATE * is_estimate, scale=1.6, bold=True)
    paper.ln(4)
    rows = [[_("Day"), *headings, _("Time played")]]
    rows += [[date_format(day), *_figures([it])] for day, it in days.items()]
    rows += [[_("Total"), *_figures(list(played))]]
    paper.grid(rows, (5, 4, 4, 4, 4), right=(1, 2, 3, 4), has_total=True)
    paper.ln(2)
    for note in _notes(max(days), is_estimate):
        paper.say(note, scale=0.85)


def _outcome(net: int) -> str:
    if not net:
        return _("In all, you neither won nor lost.")
    outcome = _("In all, you won {amount}.") if net > 0 else _("In all, you lost {amount}.")
    return outcome.format(amount=amount_text(abs(net), symbol=True))


def _figures(days: list[PlayedDay]) -> list[str]:
    mark = f"{_ESTIMATE} " * any(it.is_estimate for it in days)
    return [
        amount_text(sum(it.buy_ins for it in days)),
        mark + amount_text(sum(it.staked for it in days)),
        mark + signed_text(sum(it.net for it in days)),
        time_text(sum(it.minutes for it in days)),
    ]


def _notes(last_day: date, is_estimate: bool) -> Iterator[str]:
    casino = Casino.current()
    if is_estimate:
        why = _("This is an estimate, since some of your bets were not recorded one by one.")
        yield f"{_ESTIMATE} {why}"
    terms = _(
        "Amounts are in {currency}, and each day begins at {time}. The total bet counts your money "
        "again each time that you bet it. Tips are not counted."
    )
    yield terms.format(
        currency=casino.currency, time=f"{casino.hours_on(last_day).day_starts:%H:%M}"
    )


def _goodwill(paper: Paper, paid: int) -> None:
    if not paid:
        return
    sentence = (
        _("Apart from your play, the casino paid you {amount} as goodwill.")
        if paid > 0
        else _("Apart from your play, you gave back {amount} of goodwill.")
    )
    paper.ln(2)
    paper.say(sentence.format(amount=amount_text(abs(paid), symbol=True)))


def _limits(paper: Paper, limits: OwnLimits) -> None:
    if not limits.in_force:
        return
    paper.heading(_("Your limits today"))
    for limit in (it for it in OWN_LIMITS if it in limits.in_force):
        most = _limit_text(limit, limits.in_force[limit])
        line = _("{limit}: at most {figure}.").format(limit=limit.label, figure=most)
        if pending := limits.pending.get(limit):
            at = Casino.current().local(pending.starts_at)
            when = f"{date_format(at)}, {at:%H:%M}"
            figure = _limit_text(limit, pending.amount) if pending.amount else ""
            change = _("It rises to {figure} on {when}.") if figure else _("It ends on {when}.")
            line += f" {change.format(figure=figure, when=when)}"
        paper.say(line)


def _foot(paper: Paper) -> None:
    casino = Casino.current()
    if help_message := casino.help_in(get_language()):
        paper.heading(_("Help with gambling"))
        paper.say(help_message)
    paper.ln(5)
    printed = date_format(casino.local(timezone.now()))
    paper.say(_("Printed on {day}.").format(day=printed), scale=0.85)


def _limit_text(limit: Limit, most: int) -> str:
    return time_text(most) if limit.is_time else amount_text(most, symbol=True)
