"""Which player a name or a card number means."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables import names
from tables.core.sentences import Why
from tables.models import Casino, Player
from tables.players.exclusions import check_may_play, check_name
from tables.players.refusals import NotSeated

MOST_OFFERED = 6
#: How long somebody with no name is offered to other tables.
UNNAMED_OFFERED_FOR = timedelta(hours=24)
#: How a screen names the record that somebody picked from a list.
_PICKED = re.compile(r"@([0-9]{1,15})")


def picked(player: Player) -> str:
    return f"@{player.id}"


def find_player(text: str) -> Player:
    """For a seat. An unknown name makes a new player; an unknown card is more likely a slip."""
    text = names.tidy_name(text)
    if player := known_player(text):
        return player
    # Two tables that take one new name at once must make one player.
    Casino.lock()
    return known_player(text) or Player.objects.create(name=text)


def known_player(text: str) -> Player | None:
    """None if it is a new name. Refuses whoever may not be seated."""
    found = records_named(text)
    for record in found:
        check_may_play(record)
    if found:
        player = the_one(found, text)
        check_name(player)
        return player
    check_name(Player(name=text))
    if names.is_a_card(text) or _PICKED.fullmatch(text):
        raise NotSeated(Why.NO_SUCH_CARD, number=names.without_swipe(text))
    return None


def records_named(text: str) -> list[Player]:
    """Every record with that card or, failing that, with that name in any spelling."""
    players = Player.objects.select_related("merged_into").order_by("id")
    if number := _PICKED.fullmatch(text):
        return list(players.filter(id=int(number[1])))
    holders = list(players.filter(card_key=names.card_key(text)).exclude(card_key=""))
    if holders or names.is_a_card(text):
        return holders
    return list(players.filter(name_key=names.name_key(text)).exclude(name_key=""))


def to_choose_from(text: str) -> list[Player]:
    """What a screen offers: nobody if the text plainly names one person."""
    if not text:
        return list(lately_unnamed())
    named = people_of(records_named(text))
    return [] if len(named) == 1 else named or near_matches(text)


def near_matches(name: str) -> list[Player]:
    """People whose name is like it, or holds it, the likeliest first."""
    words = names.latin_words(name)
    if len(words) < 2 or names.is_a_card(name):
        return []
    known = dict(Player.objects.order_by().values_list("id", "latin_words"))
    ids = names.near_among(words, known, or_holding=True)
    records = Player.objects.select_related("merged_into").in_bulk(ids)
    return people_of(records[id_] for id_ in ids)[:MOST_OFFERED]


def search(text: str) -> QuerySet[Player]:
    """Every record of whoever has that card, or a name with that in it."""
    has_the_card = Q(card_key=names.card_key(text)) & ~Q(card_key="")
    found = Player.objects.filter(has_the_card | Q(name_key__contains=names.name_key(text)))
    return Player.objects.filter(
        Q(id__in=found)
        | Q(id__in=found.values("merged_into"))
        | Q(merged_into__in=found)
        | Q(merged_into__in=found.values("merged_into"))
    )


def lately_unnamed() -> QuerySet[Player]:
    """Those known only by a description who are seated, or lately were."""
    since = timezone.now() - UNNAMED_OFFERED_FOR
    lately = Q(sittings__ended_at__gt=since) | Q(sittings__isnull=False, sittings__ended_at=None)
    return Player.objects.filter(lately, name_key="", merged_into=None).distinct().order_by("-id")


def people_of(records: Iterable[Player]) -> list[Player]:
    return list(dict.fromkeys(record.person for record in records))


def the_one(found: list[Player], text: str) -> Player:
    """Among twins that nobody has merged, the closest spelling wins."""
    spelt = names.without_swipe(text)
    exactly = [each for each in found if spelt in (names.tidy(each.name), each.card_number)]
    but_for_case = [each for each in found if names.tidy(each.name).casefold() == spelt.casefold()]
    closest = exactly or but_for_case or found
    if len(people_of(closest)) > 1:
        raise NotSeated(Why.SEVERAL_PLAYERS)
    return closest[0]
