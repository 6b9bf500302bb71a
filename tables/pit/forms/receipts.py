"""Makes a form safe to send twice, in the way that a command is."""

from uuid import UUID

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.log.receipts import answer_to
from tables.play.store.change import Change


class BookedOtherwise(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("This form was booked once, with other figures. Send it again to book these too.")
        )


def is_new(change: Change, form_id: UUID, content: str = "") -> bool:
    """Whether this form is yet to be booked. If so, the change will carry its receipt."""
    fingerprint = salted_hmac("form", content, algorithm="sha256").hexdigest()[:32]
    earlier = answer_to(change.table.code, form_id)
    if earlier is None:
        change.answer(form_id, fingerprint)
    elif earlier.fingerprint != fingerprint:
        raise BookedOtherwise
    return earlier is None
