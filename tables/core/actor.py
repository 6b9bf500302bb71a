"""Who is acting, and in what role."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from msgspec import Struct


class Role(models.TextChoices):
    DEALER = "dealer", _("Dealer")
    PIT = "pit", _("Pit")
    CAGE = "cage", _("Cage")
    COUNT_ROOM = "count_room", _("Count room")
    SURVEILLANCE = "surveillance", _("Surveillance")
    MANAGER = "manager", _("Manager")
    AUDITOR = "auditor", _("Auditor")
    ADMINISTRATOR = "administrator", _("Administrator")
    AGENT = "agent", _("Agent")
    SEAT = "seat", _("Seat")
    SIGN = "sign", _("Table sign")
    PROGRAM = "program", _("Another system")
    SYSTEM = "system", _("Cutcard")


class Actor(Struct, frozen=True):
    """Whoever is acting or looking: a person, a screen, an agent, or Cutcard itself."""

    role: Role
    name: str
    staff_id: int | None = None
    token_id: int | None = None
    #: The tables it may reach. None is all of them.
    tables: frozenset[str] | None = None
    #: A seat's own box.
    box: int | None = None
    #: A screen that got its token by a pairing code.
    is_paired: bool = False

    @property
    def identity(self) -> str:
        """The same for one person however they signed in, so nobody approves their own request."""
        if self.staff_id:
            return f"staff:{self.staff_id}"
        return f"token:{self.token_id}" if self.token_id else "system"

    def may_reach(self, table_code: str) -> bool:
        return self.tables is None or table_code in self.tables


SYSTEM = Actor(Role.SYSTEM, "Cutcard")
