"""`cutcard standby alone`: the primary stops waiting for a standby that is lost."""

from django.core.management import CommandError

from casino.standby import heartbeat
from casino.standby.machines import Pair


def go_alone(pair: Pair, *, never_promoted: bool) -> str:
    here, other = pair
    if not here.is_primary:
        raise CommandError(f"This machine is not the primary. {here.trouble}".strip())
    if other.timeline >= here.timeline:
        raise CommandError(
            f"The other machine, {other.host}, has taken over. "
            "Make this one its standby with `cutcard standby join`."
        )
    if here.is_alone:
        return "This machine is going on alone already."
    if here.has_standby and not here.is_waiting:
        raise CommandError("The standby is keeping up, so there is no need to go on alone.")
    has_restarted = not (here.heartbeat and here.heartbeat.is_since_start)
    if has_restarted and not (other.is_standby or never_promoted):
        raise CommandError(
            f"This machine has been down, and cannot ask whether {other.host} took over "
            "meanwhile. If you are sure that it did not, add --never-promoted."
        )
    with here.host.connect() as connection:
        heartbeat.tell_of_going_alone(connection)
        heartbeat.wait_for_standby(connection, "")
    return "This machine is going on alone. The standby cannot be promoted until it has caught up."
