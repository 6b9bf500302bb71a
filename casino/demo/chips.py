"""The demo's RFID chips, and laying them over simulated readers."""

from devices.simulator import SimulatedDevice
from devices.wire import Settings

#: Each chip's value in cents, by its tag.
VALUES = {
    f"E004{value:06X}{serial:06X}": value
    for value in (50_000, 10_000, 2_500, 500, 100, 50)
    for serial in range(100)
}


class ChipReaders(SimulatedDevice):
    def __init__(self, spots: list[str], sweep: float) -> None:
        self._addresses = {spot: address for address, spot in enumerate(spots, 1)}
        named = {str(address): spot for spot, address in self._addresses.items()}
        self.settings = Settings(spots=named, sweep=sweep)
        super().__init__("feig", self.settings, "bets")
        self._tray = list(VALUES)

    def totals(self) -> dict[str, int]:
        return {
            spot: sum(VALUES[tag] for tag in self.felt[address])
            for spot, address in self._addresses.items()
        }

    def tags(self) -> dict[str, set[str]]:
        return {spot: set(self.felt[address]) for spot, address in self._addresses.items()}

    def add(self, spot: str, amount: int) -> list[str]:
        tags = []
        while amount:
            fitting = (tag for tag in self._tray if VALUES[tag] <= amount)
            tags.append(max(fitting, key=VALUES.__getitem__))
            self._tray.remove(tags[-1])
            amount -= VALUES[tags[-1]]
        self.felt[self._addresses[spot]] += tags
        return tags

    def take(self, spot: str, tags: list[str] | None = None) -> None:
        """Take these chips off a spot, or else all its chips."""
        lying = self.felt[self._addresses[spot]]
        taken = list(lying if tags is None else tags)
        self.felt[self._addresses[spot]] = [tag for tag in lying if tag not in taken]
        self._tray += taken

    def make_up(self, spot: str, total: int) -> None:
        """Make a spot's chips come to the total, adding to those already there if possible."""
        if total < self.totals()[spot]:
            self.take(spot)
        self.add(spot, total - self.totals()[spot])
