from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import News, Why
from tables.models import Alert, Exclusion, Player


class NotSeated(Refusal):
    """It comes of who the player is, so it is no breach by the dealer."""


class Stopped(NotSeated):
    """Whoever catches this calls `alert`, outside the transaction that the refusal undoes."""

    def __init__(self, exclusion: Exclusion, player: Player) -> None:
        super().__init__(Why.CANNOT_BE_SEATED)
        self.exclusion, self.player = exclusion, player

    @property
    def is_certain(self) -> bool:
        return self.player.person_id == self.exclusion.player.person_id

    @property
    def finding(self) -> Message:
        """For a supervisor. A dealer is not told why, since the player is listening."""
        if self.is_certain:
            return News.EXCLUDED(name=self.player.label)
        return News.MAY_BE_EXCLUDED(name=self.player.label, excluded=self.exclusion.player.label)

    def alert(self, table_code: str) -> None:
        key, link = f"stopped:{self.exclusion.id}", f"/pit/players/{self.exclusion.player_id}"
        Alert.raise_once(Alert.Kind.EXCLUDED, table_code, key, self.finding, link)
