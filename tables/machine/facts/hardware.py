"""The table's devices, and the readings that wait."""

from devices.protocol import DeviceStatus
from devices.readings import Action
from tables.machine.facts.basics import Fact


class Keyed(Fact, frozen=True):
    """Something that the dealer keyed in since the last reading."""

    action: str
    at: float
    link_was_down: bool


class Waiting(Fact, frozen=True):
    """A reading that is logged but not yet acted on: a card, by its id, or a button."""

    card: int | None = None
    action: Action | None = None
    from_side_reader: bool = False
    rescans: bool = False
    #: By the agent's clock: when a button was pressed or, with bet sensors, a card was read.
    at: float = 0
    #: How many more presses of the button were dropped as double taps.
    repeats: int = 0


class Scans(Fact, frozen=True):
    """A scanner's latest card, and when it read its last few, by the agent's clock."""

    card: int
    times: tuple[float, ...]


class Hardware(Fact, frozen=True):
    has_agent: bool = False
    is_linked: bool = False
    devices: tuple[DeviceStatus, ...] = ()
    fault: str | None = None
    #: When the link, or a device, last came or went.
    changed_at: float = 0
    last_reading_at: float | None = None
    #: The latest scans, oldest first: "." was read and "x" was not.
    recent_scans: str = ""
    #: Readings may have been lost, and the dealer has yet to check the felt.
    has_gap: bool = False
    #: The dealer keyed things in while readings were on their way, so the two may overlap.
    has_overlap: bool = False
    backlog: tuple[Waiting, ...] = ()
    keyed: tuple[Keyed, ...] = ()
    #: The number of the last reading logged from each recent spool.
    committed: dict[str, int] = {}
    #: By the reader's role.
    scans: dict[str, Scans] = {}

    @property
    def has_side_reader(self) -> bool:
        return any(device.role == "side" for device in self.devices)

    @property
    def needs_check(self) -> bool:
        return self.has_gap or self.has_overlap
