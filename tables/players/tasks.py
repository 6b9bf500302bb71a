"""Looking for an exclusion that has come into force on somebody who is seated."""

from tables.jobs.schedule import every
from tables.players.seated import look_as_time_passes


@every(20)
def watch_the_seated() -> None:
    look_as_time_passes()
