"""Looking for signs of harm once a minute, in a child process."""

from tables.harm.watching import look_for_signs, sittings_to_judge
from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.models import Casino, Job


@every(60)
def watch_for_harm() -> None:
    if Casino.current().watches_for_harm and sittings_to_judge().exists():
        LOOK.queue()


def _look(_job: Job) -> None:
    look_for_signs()


LOOK = JobKind("harm", _look, Limits(seconds=60 * 60))
