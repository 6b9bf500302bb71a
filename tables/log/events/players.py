"""Events of players' records. No birth date, description or exclusion's reason is in one."""

from datetime import date

from tables.blackjack.rules.ruleset import Rules
from tables.core.event import Event, Settings, office_event
from tables.core.message import Message
from tables.core.refusal import gettext_noop as _
from tables.core.sentences import Phrase


class PlayerEvent(Event, frozen=True):
    player: int
    name: Message | str


class PlayerSaved(PlayerEvent, frozen=True):
    before: Settings
    after: Settings
    #: The details that changed too, but are kept out of the log.
    withheld: list[str] = []


@office_event("player_changed", _("Player {name} changed"))
class PlayerChanged(PlayerSaved, frozen=True):
    pass


@office_event("player_added", _("Player {name} added"))
class PlayerAdded(PlayerSaved, frozen=True):
    pass


@office_event("name_removed", _("{name} no longer goes by “{removed}”"), "players")
class NameRemoved(PlayerEvent, frozen=True):
    removed: str


@office_event("identification_seen", _("Identification of {name} seen"))
class IdentificationSeen(PlayerEvent, frozen=True):
    pass


class MergeEvent(PlayerEvent, frozen=True):
    into: int
    into_name: Message | str
    reason: str = ""


@office_event("players_merged", _("{name} merged into {into_name}"), "players")
class PlayersMerged(MergeEvent, frozen=True):
    pass


@office_event("merge_undone", _("The merge of {name} into {into_name} undone"), "players")
class MergeUndone(MergeEvent, frozen=True):
    pass


class ExclusionEvent(PlayerEvent, frozen=True):
    """It leaves out the exclusion's kind, since a self-exclusion gives its reason away."""

    exclusion: int
    first_day: date
    last_day: date | None


@office_event("player_excluded", _("{name} excluded, from {first_day} to {last_day}"), "players")
class PlayerExcluded(ExclusionEvent, frozen=True):
    def values(self, rules: Rules | None) -> dict[str, object]:
        return {"last_day": self.last_day or Phrase.NO_LAST_DAY()}


@office_event("exclusion_names_added", _("Other names added to the exclusion of {name}"), "players")
class ExclusionNamesAdded(ExclusionEvent, frozen=True):
    pass


@office_event("exclusion_lift_asked", _("Asked to lift the exclusion of {name}"), "players")
class ExclusionLiftAsked(ExclusionEvent, frozen=True):
    pass


@office_event(
    "exclusion_kept", _("The exclusion of {name} kept, and the request to lift it ended"), "players"
)
class ExclusionKept(ExclusionEvent, frozen=True):
    pass


@office_event("exclusion_lifted", _("The exclusion of {name} lifted"), "players")
class ExclusionLifted(ExclusionEvent, frozen=True):
    asked_by: str


@office_event(
    "near_match_cleared",
    _("{cleared_name} let in, as somebody other than {name}, who is excluded"),
    "players",
)
class NearMatchCleared(ExclusionEvent, frozen=True):
    cleared: int
    cleared_name: Message | str


@office_event("watch_began", _("{name} put on the watch list"))
class WatchBegan(PlayerEvent, frozen=True):
    pass


@office_event("watch_ended", _("{name} taken off the watch list"))
class WatchEnded(PlayerEvent, frozen=True):
    pass


@office_event("case_noted", _("Surveillance wrote a note on {name}"))
class CaseNoted(Event, frozen=True):
    note: int
    name: Message | str
