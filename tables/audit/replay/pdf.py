"""A round on paper, for settling a dispute."""

from datetime import datetime
from itertools import groupby, zip_longest

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.audit.replay.paper import Paper, fitted, running_on
from tables.audit.replay.steps import ReplayStep
from tables.audit.replay.story import Happening, Story
from tables.blackjack.rules.record import RoundRecord
from tables.models import Casino
from tables.play.screens.rules_card import rules_card
from tables.wording.glossary import DEALT_WIN
from tables.wording.rounds import SOURCES, card_text, signed_text
from tables.wording.sentences import amount_text

TYPE_SIZE = 8.5
#: Beyond these, a section is summed up, so that the type stays legible.
MOST_STEPS = 70
MOST_MARKERS = 8
MOST_AMENDMENTS = 5
#: More bets than this seldom fit one page, and each try at it is slow.
MOST_BETS_FITTED = 10


def dispute_sheet(story: Story, printed_by: str) -> bytes:
    def write(paper: Paper) -> None:
        for part in (_title, _payouts, _markers, _amendments, _play, _rules):
            part(paper, story)
        _foot(paper, story, printed_by)

    return running_on(write) if len(story.accounts) > MOST_BETS_FITTED else fitted(write, TYPE_SIZE)


def _title(paper: Paper, story: Story) -> None:
    row, casino = story.row, Casino.current()
    title = _("Table {table}, round {round}").format(table=row.table_id, round=row.number)
    paper.set_title(title)
    paper.say(f"{title} · {casino.name}", scale=1.9, bold=True)
    paper.ln(1.5)
    facts = {
        _("Started"): _day_and_time(row.started_at),
        _("Gaming day"): f"{row.gaming_day}, {row.shift}",
        _("Game"): story.game,
        _("Dealer"): story.dealer_name,
        _("Shoe"): str(row.shoe.number),
        _("Staked"): amount_text(story.staked, symbol=True),
        _("Dealt win"): amount_text(story.house_win, symbol=True),
    }
    paper.grid([list(facts), list(facts.values())], (44, 34, 34, 32, 13, 21, 21), right=(5, 6))
    paper.ln(1.5)
    for warning in _warnings(story):
        paper.say(warning, bold=True)


def _warnings(story: Story) -> list[str]:
    warnings = {
        _("A practice table: no real money was played."): Casino.current().is_demo,
        _("This is not the final result: the round was put right later."): story.is_superseded,
        _("Void: {reason}").format(reason=story.record.void): story.record.void is not None,
        _("Exceptions: {names}.").format(names=", ".join(story.exceptions)): story.exceptions,
        _("The stored round differs from the log. {fault}").format(fault=story.fault): story.fault,
    }
    return [warning for warning, applies in warnings.items() if applies]


def _payouts(paper: Paper, story: Story) -> None:
    cards = " ".join(map(card_text, story.round.dealer))
    dealer = _("Payouts against the dealer's {cards} ({total})") if cards else _("Payouts")
    paper.heading(dealer.format(cards=cards, total=story.dealer_total))
    net = _("Bet in all") if story.has_bets_behind else _("Box in all")
    rows = [[_("Box"), _("Wager"), _("Cards"), _("Outcome"), _("Arithmetic")]]
    rows[0] += [_("Player's result"), net]
    for account in story.accounts:
        for payout in account.payouts:
            rows.append(
                [
                    f"{account.label} {account.player}" if payout is account.payouts[0] else "",
                    payout.name,
                    f"{payout.cards_text} ({payout.total})" if payout.total else payout.cards_text,
                    payout.result,
                    payout.arithmetic,
                    signed_text(payout.wager.net),
                    signed_text(account.net) if payout is account.payouts[-1] else "",
                ]
            )
    widths = (36, 17, 24, 43, 51, 15, 14) if story.has_bets_behind else (22, 24, 29, 31, 63, 15, 16)
    paper.grid(rows, widths, right=(5, 6))


def _markers(paper: Paper, story: Story) -> None:
    if not (lives := story.markers):
        return
    paper.heading(_("Free Bet markers"))
    if len(lives) > MOST_MARKERS:
        in_brief = _("{count} placed and collected, worth {worth} in all, and paid {paid}.")
        worth, paid = sum(life.worth for life in lives), sum(life.paid for life in lives)
        paper.say(
            in_brief.format(count=len(lives), worth=amount_text(worth), paid=amount_text(paid))
        )
        return
    rows = [[_("Box"), _("Hand"), _("Why"), _("Placed"), _("Outcome"), _("Collected")]]
    rows[0] += [_("Worth"), _("Paid")]
    for life in lives:
        place, amounts = map(str, (life.box, life.hand)), map(amount_text, (life.worth, life.paid))
        placed, collected = _time(life.placed.at), _time(life.collected.at)
        rows.append([*place, life.why, placed, life.fate, collected, *amounts])
    paper.grid(rows, (22, 24, 29, 31, 31, 32, 15, 16), right=(6, 7))


def _amendments(paper: Paper, story: Story) -> None:
    if not (amendments := story.amendments):
        return
    paper.heading(_("What was put right"))
    if earlier := len(amendments[:-MOST_AMENDMENTS]):
        paper.say(_("{count} earlier changes are on the round's page.").format(count=earlier))
    headings = [_("When"), _("What"), _("Before"), _("After"), _("Who"), _("Approved by")]
    rows = map(_amendment, amendments[-MOST_AMENDMENTS:])
    paper.grid([headings, *rows], (20, 66, 34, 34, 23, 23))


def _amendment(amendment: Happening) -> list[str]:
    it = amendment.description
    what = f"{it.what}. “{it.reason}”" if it.reason else it.what
    at = _day_and_time(amendment.entry.at)
    return [at, what, it.before, it.after, it.by, it.approved_by]


def _play(paper: Paper, story: Story) -> None:
    paper.heading(_("Card by card"))
    steps = story.steps
    if len(steps) > MOST_STEPS:
        _play_in_brief(paper, story.record)
        return
    paper.say(f"{_time(steps[0].at)} {steps[0].text}")
    paper.ln(1)
    cells = [
        [str(number), _time(step.at), step.text, _how(step, story)]
        for number, step in enumerate(steps[1:], start=1)
    ]
    half = (len(cells) + 1) // 2
    pairs = zip_longest(cells[:half], cells[half:], fillvalue=[""] * 4)
    rows = [["", _("Time"), _("What"), _("How")] * 2, *(left + right for left, right in pairs)]
    paper.grid(rows, (7, 15, 55, 23) * 2, right=(0, 4))


def _how(step: ReplayStep, story: Story) -> str:
    """How a step was entered, and by whom unless that was the round's dealer."""
    by = "" if step.by == story.dealer_name else step.by
    return ", ".join(filter(None, [step.how, by]))


def _play_in_brief(paper: Paper, record: RoundRecord) -> None:
    script = record.script
    decisions = (
        _decision_in_brief(decision, script.declined.get(index, ()))
        for index, decision in enumerate(script.decisions)
    )
    lists = {
        _("Cards in order"): (map(card_text, script.cards), record.card_origins),
        _("Side cards"): (map(card_text, script.side_cards), record.side_card_origins),
        _("Decisions in order"): (decisions, record.decision_origins),
    }
    for title, (items, origins) in lists.items():
        runs = groupby(zip(origins, items, strict=False), lambda pair: pair[0].source)
        parts = [f"{' '.join(item for _by, item in run)} ({SOURCES[how]})" for how, run in runs]
        if parts:
            paper.say(f"{title}: {', '.join(parts)}")


def _decision_in_brief(decision: str, declined: tuple[int, ...]) -> str:
    if not declined:
        return decision
    places = ", ".join(map(str, declined))
    return _("{decision} [declined by place {places}]").format(decision=decision, places=places)


def _rules(paper: Paper, story: Story) -> None:
    card = rules_card(story.rules, str(story.row.rule_set))
    paper.heading(_("Rules then in force: {rule_set}").format(rule_set=card.rule_set))
    limits = _("Limits {limits}").format(limits=story.limits)
    chip = _("Smallest chip {chip}").format(chip=amount_text(story.rules.smallest_chip))
    burned = _("Burned from this shoe: {cards}").format(cards=story.burned)
    paper.say(". ".join([*card.legend, limits, chip, burned]) + ".")
    sentences = (sentence for section in card.sections.values() for sentence in section)
    paper.say(" ".join(sentences), scale=0.8)
    played = {wager.kind for wager in story.wagers}
    for paytable in card.paytables:
        if paytable.id in played:
            lines = "; ".join(f"{name} ({wins}:{to})" for name, wins, to in paytable.lines)
            paper.say(f"{paytable.name}: {lines}.", scale=0.8)


def _foot(paper: Paper, story: Story, printed_by: str) -> None:
    paper.ln(3)
    if not story.fault:
        paper.say(_("Played again from the log, the round gives the payouts that are stored."))
    if entry := story.version.entry:
        record = _("Its record is event {event} of the log of {table}, whose hash is {hash}.")
        paper.say(
            record.format(event=entry.number, table=entry.log, hash=story.last_hash), scale=0.8
        )
    printed = _("Printed by {name}, {at}. Times are in {zone}.")
    at, zone = _day_and_time(timezone.now()), Casino.current().time_zone
    paper.say(f"{printed.format(name=printed_by, at=at, zone=zone)} {DEALT_WIN}", scale=0.8)


def _time(at: datetime | None) -> str:
    return f"{at.astimezone(Casino.current().zone):%H:%M:%S}" if at else ""


def _day_and_time(at: datetime) -> str:
    return f"{at.astimezone(Casino.current().zone):%Y-%m-%d %H:%M:%S}"
