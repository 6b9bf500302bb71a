"""The mark on a file's rows that draw on a demo's made-up past."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.sheets.sheet import id_column

MADE_UP = id_column("made_up", _("Made up"), "text")


def made_up_if(is_made_up: bool) -> dict[str, object]:
    return {MADE_UP.key: gettext("Made up") if is_made_up else ""}
