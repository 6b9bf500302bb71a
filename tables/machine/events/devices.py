"""Events of a table's agent and devices, and of readings that were not acted on."""

from typing import Literal

from devices.protocol import DeviceStatus
from tables.core.cards import Card
from tables.core.event import Event, Keyword, floor_event, play_event, routine_event
from tables.core.message import Sentence
from tables.core.refusal import gettext_noop as _


@floor_event("link_up", _("The table's agent connected"))
class LinkUp(Event, frozen=True):
    pass


@floor_event("link_down", _("The table's agent went away"))
class LinkDown(Event, frozen=True):
    pass


@floor_event("devices", _("The devices' state changed. {fault}"))
class DevicesChanged(Event, frozen=True):
    devices: tuple[DeviceStatus, ...]
    fault: str | None


@floor_event("device_notice", _("A device's notice: {text}"))
class DeviceNotice(Event, frozen=True):
    text: str


@floor_event("device_alarm", _("A device's alarm: {text}"))
class DeviceAlarm(DeviceNotice, frozen=True):
    pass


@play_event("gap", _("Cards may have been missed: {cause}"))
class ReadingsMissed(Event, frozen=True):
    cause: Keyword


@play_event("misread", _("A card was not read"))
class CardMisread(Event, frozen=True):
    pass


@routine_event("reread_dropped", _("A card read twice, and counted once"))
class RereadDropped(Event, frozen=True):
    pass


@play_event("reading_dropped", _("The card of event {event} dropped as a repeat"), "keyed")
class ReadingDropped(Event, frozen=True):
    event: int


@play_event("reading_set_aside", _("A reading set aside, since too many were waiting"))
class ReadingSetAside(Event, frozen=True):
    pass


@play_event("reading_while_rated", _("A reading set aside: the table was on rated play"))
class ReadingWhileRated(Event, frozen=True):
    """It has no value, since the card may be lying face down."""


@play_event("card_set_aside", _("A card set aside: the table is closed"))
class CardSetAside(Event, frozen=True, omit_defaults=True):
    why: Literal["table_closed", "already_keyed"]
    card: Card | None = None
    event: int | None = None

    def wording(self) -> Sentence | str:
        was_keyed = self.why == "already_keyed"
        return _("A card set aside: the dealer had keyed it in") if was_keyed else self.sentence


@play_event("key_held", _("Key “{key}” held"))
class KeyHeld(Event, frozen=True):
    key: Keyword


@routine_event("keys_unused", _("Keys not used at the console: {count}"))
class KeysUnused(Event, frozen=True):
    count: int


@routine_event("key_ignored", _("Key “{key}” ignored: a double tap"))
class KeyIgnored(Event, frozen=True):
    key: Keyword
    why: Literal["double_tap", "hand_ended"]

    def wording(self) -> Sentence | str:
        had_ended = self.why == "hand_ended"
        return (
            _("Key “{key}” ignored: the hand had ended by itself") if had_ended else self.sentence
        )
