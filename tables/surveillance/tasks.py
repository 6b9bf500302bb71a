"""Assessing shoes as they finish."""

from tables.jobs.child_process import Limits
from tables.jobs.kinds import JobKind
from tables.jobs.schedule import every
from tables.models import Assessment, Casino, Job
from tables.surveillance.due import work_due


@every(3)
def assess_finished_shoes() -> None:
    if Casino.current().assesses_play and (any(work_due()) or Assessment.out_of_date().exists()):
        ASSESS.queue()


def _assess(_job: Job) -> None:
    # Only the child should load NumPy.
    from tables.surveillance.assessor import catch_up

    catch_up()


ASSESS = JobKind("assess", _assess, Limits(seconds=12 * 60 * 60))
