"""All that is known of one ended round, for its page and its PDF."""

from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext_noop as _

from tables.access.former_names import StaffNames
from tables.audit.describing import Description, describe
from tables.audit.proof.offline.claims import Claim
from tables.audit.proof.round_rows import faults_in_rounds
from tables.audit.replay.accounts import Account, Difference, accounts_of, differences_between
from tables.audit.replay.markers import MarkerLife, marker_lives
from tables.audit.replay.steps import ReplayStep, steps_of
from tables.blackjack.rules.record import RoundRecord, read_record
from tables.blackjack.rules.slots import FRONT
from tables.core.event import Event
from tables.core.money import Money
from tables.log import events as e
from tables.log.entries import Entry
from tables.log.reading import entries_numbered, entries_of_kind, entries_of_round
from tables.log.stored import hash_at
from tables.models import Round, Sitting
from tables.play.screen_data.felt import total_text
from tables.players.people import People
from tables.wording.rounds import cards_text, exception_names
from tables.wording.sentences import say

#: These are listed with the corrections, and with what the sensors found.
_STOPPAGES = (e.RoundVoided, e.FaultFound, e.Resumed)
_AROUND_THE_CHIPS = (e.ChipsSensed, e.RoundStarted, e.HoleTurned, e.PaidPressed, e.RoundFinished)
#: One correction pays at most the balance and the debt of each of seven sittings.
_MOST_PAYMENTS = 14


class Happening(NamedTuple):
    entry: Entry[Event]
    description: Description


class Version(NamedTuple):
    """The round as it stood when it was paid, or after one correction."""

    number: int
    entry: Entry[Event] | None
    record: RoundRecord


class Story:
    """A round as the log has it. `fault` says where the stored rows differ."""

    def __init__(self, row: Round, version: str = "") -> None:
        """Takes the last version, unless `version` is the number of another."""
        self.row = row
        self._own = entries_of_round(row.table_id, row.number)
        endings = [(it, result.record) for it in self._own if (result := e.result_of(it.event))]
        self.versions = [
            Version(number, *ending) for number, ending in enumerate(endings, start=1)
        ] or [Version(1, None, read_record(row.record))]
        self.version = next(
            (each for each in self.versions if str(each.number) == version), self.versions[-1]
        )
        self.record = self.version.record
        self.rules = self.record.rules
        self.round, self.wagers = self.record.replay()
        self.steps: list[ReplayStep] = steps_of(self.record, self._journal, self.version.entry)

    @property
    def is_superseded(self) -> bool:
        return self.version is not self.versions[-1]

    @property
    def game(self) -> str:
        return self.rules.name_of(self.rules.game)

    @property
    def exceptions(self) -> list[str]:
        return exception_names(" ".join(self.record.flags))

    @property
    def staked(self) -> int:
        return sum(wager.stake for wager in self.wagers)

    @property
    def house_win(self) -> int:
        return -sum(wager.net for wager in self.wagers)

    @property
    def dealer_total(self) -> str:
        return total_text(self.round.dealer)

    @cached_property
    def dealer_name(self) -> str:
        name = StaffNames().at(self.row.dealer_id, self.row.started_at)
        return name or say(_("Nobody tapped in"))

    @property
    def burned(self) -> str:
        shoe = self.row.shoe
        if shoe.ended_at is None:
            return say(_("Hidden until the shoe is finished"))
        return cards_text(shoe.burned) or say(_("None"))

    @cached_property
    def fault(self) -> str:
        """Where the stored rows differ from the log's record played again. Empty if nowhere."""
        last = self.versions[-1]
        if last.entry is None:
            return say(_("The log has no record of this round's end."))
        claim = Claim("round", self.row.number, {"record": last.record}, last.entry.number)
        return " ".join(map(say, faults_in_rounds(self.row.table_id, [claim])))

    @cached_property
    def last_hash(self) -> str:
        entry = self.version.entry
        return (hash_at(self.row.table_id, entry.number) or "") if entry else ""

    @cached_property
    def markers(self) -> list[MarkerLife]:
        finish = self.steps[-1]._replace(entry=self.versions[0].entry)
        return list(marker_lives(self.record, self.steps, finish))

    @cached_property
    def accounts(self) -> list[Account]:
        return list(accounts_of(self.record, self._names).values())

    @property
    def has_bets_behind(self) -> bool:
        return any(bet.place != FRONT for it in self.versions for bet in it.record.script.bets)

    @cached_property
    def journal(self) -> list[Happening]:
        return [Happening(entry, describe(entry, self.rules)) for entry in self._journal.values()]

    @property
    def amendments(self) -> list[Happening]:
        return [
            each
            for each in self.journal
            if each.entry.event.topic == "corrections" or isinstance(each.entry.event, _STOPPAGES)
        ]

    @property
    def sensed(self) -> list[Happening]:
        """What the bet sensors saw, between the moments that give it its meaning."""
        if not any(isinstance(each.entry.event, e.ChipsSensed) for each in self.journal):
            return []
        return [
            each
            for each in self.journal
            if isinstance(each.entry.event, (e.SensorFinding, *_AROUND_THE_CHIPS))
        ]

    @cached_property
    def differences(self) -> list[Difference]:
        """Each bet whose hands or money differ between the round as paid and as it now stands."""
        first, now = (accounts_of(self.versions[end].record, self._names) for end in (0, -1))
        events = (version.entry and version.entry.event for version in self.versions[1:])
        return differences_between(first, now, (it for it in events if isinstance(it, e.Amendment)))

    @cached_property
    def limits(self) -> str:
        settings: dict[str, Any] = {}
        for entry in entries_of_kind(e.Configured, logs=[self.row.table_id]):
            settings |= entry.event.after if entry.at <= self.row.started_at else {}
        limits = {name: Money(value) for name, value in settings.items() if name.endswith("_bet")}
        sentence = _("{min_bet} to {max_bet}; side bets {min_side_bet} to {max_side_bet}")
        if self.rules.bets_per_box > 1 and not settings.get("max_is_for_each_bet"):
            sentence = _(
                "{min_bet} a bet to {max_bet} a box; side bets {min_side_bet} to {max_side_bet}"
            )
        return say(sentence, **limits) if limits else ""

    @cached_property
    def _names(self) -> dict[int, str]:
        """By sitting, for every version."""
        ids = {id_ for version in self.versions for id_ in version.record.owners.values()}
        sittings = Sitting.objects.filter(id__in=ids).select_related("player")
        day = self.row.gaming_day
        people = People(day, day)
        return {it.id: people.as_named_on(day, it.player).name for it in sittings if it.player}

    @cached_property
    def _journal(self) -> dict[int, Entry[Event]]:
        """The round's own events, and others' that bear on it, in order."""
        records = [version.record for version in self.versions]
        origins = {
            origin.event
            for record in records
            for origin in (*record.card_origins, *record.side_card_origins)
        }
        # A card may be drawn before its round, and a correction is asked for during a later one.
        log = self.row.table_id
        drawn_early = entries_numbered(log, origins - {each.number for each in self._own})
        requests = entries_of_kind(e.ApprovalAsked, logs=[log], since=self.row.started_at)
        asked = [each for each in requests if each.event.about == self.row.number]
        own = [each for each in self._own if _paid_for(each) in (None, self.row.number)]
        own = [each for each in own if not isinstance(each.event, e.Checkpoint | e.LogArchived)]
        own = [each for each in own if not each.event.is_private]
        journal = (*own, *drawn_early, *asked, *self._paid_to_correct())
        return dict(sorted({each.number: each for each in journal}.items()))

    def _paid_to_correct(self) -> list[Entry[Event]]:
        """0.1.0 logged these after their correction, under the round that was then in play."""
        numbers = [
            version.entry.number + offset
            for version in self.versions[1:]
            if version.entry and not version.entry.cause
            for offset in range(1, _MOST_PAYMENTS + 1)
        ]
        following = entries_numbered(self.row.table_id, numbers)
        return [each for each in following if _paid_for(each) == self.row.number]


def _paid_for(entry: Entry[Event]) -> int | None:
    """The round for which it moved money, if any."""
    return moved.round_number if isinstance(moved := entry.event, e.MoneyMoved) else None
