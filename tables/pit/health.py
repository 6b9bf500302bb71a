"""How a table's devices are doing. Nothing here knows a card's value."""

from datetime import UTC, datetime
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from tables.core.sentences import DeviceName
from tables.machine.facts import Hardware
from tables.models import Casino
from tables.wording.sentences import say

#: Fewer misreads than this are bad luck, whatever their share of the scans.
FEWEST_MISREADS = 3


class Device(NamedTuple):
    name: str
    format: str
    port: str
    #: None while the link is down, when nobody can tell.
    is_online: bool | None


class Health(NamedTuple):
    hardware: Hardware

    @property
    def devices(self) -> list[Device]:
        is_linked = self.hardware.is_linked
        return [
            Device(
                say(DeviceName.of(each.role)),
                each.format,
                each.port,
                each.online if is_linked else None,
            )
            for each in self.hardware.devices
        ]

    @property
    def scans(self) -> int:
        return len(self.hardware.recent_scans)

    @property
    def misreads(self) -> int:
        return self.hardware.recent_scans.count("x")

    @property
    def misread_percent(self) -> float:
        return 100 * self.misreads / self.scans if self.scans else 0

    @property
    def misreads_too_often(self) -> bool:
        limit = Casino.current().misread_percent
        return self.misreads >= FEWEST_MISREADS and self.misread_percent >= limit

    @property
    def last_reading(self) -> datetime | None:
        at = self.hardware.last_reading_at
        return datetime.fromtimestamp(at, UTC) if at else None

    @property
    def trouble(self) -> str:
        """The table's worst device trouble, in a word or two."""
        hardware = self.hardware
        if hardware.has_agent and not hardware.is_linked:
            return say(_("Link down"))
        if offline := [device.name for device in self.devices if not device.is_online]:
            return say(_("{device} offline"), device=offline[0])
        if hardware.fault:
            return say(_("Agent fault"))
        return say(_("Misreads")) if self.misreads_too_often else ""
