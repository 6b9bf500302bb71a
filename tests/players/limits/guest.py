"""Short ways to limit a guest, and to have them win and lose."""

from tables.core.actor import SYSTEM
from tables.models import Alert
from tables.models.player_limit import Limit
from tables.office.casino_settings import configure_casino
from tables.players.limits.setting import limits_of, set_limits
from tables.players.limits.standing import standing_of
from tables.wording.sentences import say

LOSES, WINS = "TS 9D 8H TC stand", "TS 8D TH TC stand"
THEIR_LIMIT = "A limit on this player's play forbids that. Take no money, and call a supervisor."


def limit(player, **wholes):
    """Amounts are in whole units, and time in minutes."""
    asked = {
        Limit(name): it if it is None or Limit(name).is_time else it * 100
        for name, it in wholes.items()
    }
    return set_limits(SYSTEM, player, asked)


def house(**settings):
    configure_casino(SYSTEM, settings)


def in_force(player):
    player.refresh_from_db()
    return {str(name): it // 100 for name, it in limits_of(player).in_force.items()}


def used(player):
    """Of their only limit."""
    (gauge,) = standing_of(player)
    return gauge.used if gauge.limit.is_time else gauge.used / 100


def buy_in(table, amount=500, box=1, player="Ada Núñez", **more):
    table.send("buy_in", box=box, amount=str(amount), player=player, **more)


def play(table, amount, steps=LOSES, box=1):
    table.round(steps, {box: amount})


def alerts(kind):
    standing = Alert.objects.filter(kind=kind, closed_at=None).order_by("id")
    return [say(it.message) for it in standing]
