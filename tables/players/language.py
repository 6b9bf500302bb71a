"""Remembering the language that somebody chose at a seat."""

from django.db import transaction

from tables.models import Casino, Player, Sitting
from tables.wording.languages import known_language


def language_of(sitting: Sitting) -> str:
    """The person's language, or the sitting's if they have none. "" if nobody chose one."""
    theirs = sitting.player.chosen_language if sitting.player else ""
    return known_language(theirs) or known_language(sitting.language)


def choose_language(sitting: Sitting, language: str) -> None:
    """Call it under the table's lock, so that the sitting is not being named meanwhile."""
    sitting.language = language
    sitting.save(update_fields=["language"])
    pass_language_on(sitting.id)


def pass_language_on(sitting_id: int) -> None:
    """Makes what was chosen at a seat the language of every record of its player."""
    chosen = Sitting.objects.filter(id=sitting_id, player__isnull=False).exclude(language="")
    for player_id, language in chosen.values_list("player", "language"):
        with transaction.atomic(savepoint=False):
            # An edit or a merge saves the whole row, under this lock.
            Casino.lock()
            Player.objects.records_of([player_id]).update(language=language)
