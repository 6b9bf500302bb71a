"""What Rebet will leave out of a player's last bets, whatever the others bet meanwhile."""

from django.utils.translation import gettext_noop as _

from tables.machine.betting import last_bets_of
from tables.machine.facts import Sitting
from tables.machine.state import TableState
from tables.wording.sentences import say, wager_name


def not_repeated(state: TableState, sitting: Sitting) -> list[str]:
    """A sentence for each thing. Whether a bet behind has room is known only once it is tried."""
    if state.round:
        return []
    repeated = last_bets_of(state, sitting)
    played = [bet for bet, owner in state.last_bets.values() if owner == sitting.id]
    lost = sorted({bet.box for bet in played if bet not in repeated})
    side_bets = dict.fromkeys(name for bet in repeated for name in bet.side_bets)
    swapped = [wager_name(it, state.rules) for it in side_bets if it not in sitting.side_bets]
    return [
        *(say(_("Left out: box {box}, which is no longer yours."), box=box) for box in lost),
        *(say(_("Left out: {name}, which is no longer your choice."), name=it) for it in swapped),
    ]
