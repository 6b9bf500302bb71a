"""What a correction would do, worked out without changing or logging anything."""

from django.utils.translation import gettext
from msgspec import Struct
from msgspec.structs import replace

from tables.core.sentences import Remark
from tables.machine.amending import effect_of
from tables.machine.commands import Correct
from tables.machine.events import AmendedAlone
from tables.machine.state import TableState
from tables.play.store.change import Change
from tables.play.store.face_down import try_out
from tables.play.store.lookups import found_for
from tables.play.store.normalising import plainly
from tables.wording.requests import request_lines
from tables.wording.sentences import say


class Preview(Struct):
    #: These two are the words that a request for it would have.
    changes: list[str]
    pay: list[str]
    takes_the_pit: bool
    #: It would wait for a second person. After a dealer's call, the pit's may not.
    waits: bool
    verdict: str


def preview_of(change: Change, command: Correct, before: TableState) -> Preview:
    """Steps the table and throws the result away. `before` has the round on it as recorded."""
    command = plainly(replace(command, reason="preview"))
    input_ = change.input(command, found_for(change, command))
    made = try_out(change.state, change.stored.face_down, input_)
    assert made.assessment, "a correction that is not refused is assessed"
    lines = request_lines(made.assessment.changes, effect_of(before, made.assessment), before.rules)
    is_alone = any(isinstance(each.event, AmendedAlone) for each in made.logged)
    waits, notice = made.table.request is not None and not is_alone, made.table.notice
    if not waits:
        verdict = gettext("This needs nobody else.")
    elif notice and notice.code == Remark.ASKED_SINCE.code:
        verdict = say(notice)
    else:
        verdict = gettext("A second person must approve this.")
    changes, pay = [*map(say, lines.edited + lines.hands)], [*map(say, lines.pay)]
    return Preview(changes, pay, not is_alone, waits, verdict)
