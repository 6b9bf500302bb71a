"""Which player a name or a card number means."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from rapidfuzz import fuzz

from tables import names
from tables.core import near_names
from tables.core.sentences import Why
from tables.models import Casino, NameKey, Player
from tables.players.refusals import NotSeated
from tables.players.stopping import check_may_play

MOST_OFFERED = 6
#: No more records than this are read for each way of looking.
MOST_COMPARED = 1000
#: How long somebody with no name is offered to other tables.
UNNAMED_OFFERED_FOR = timedelta(hours=24)
#: How a screen names the record that somebody picked from a list.
_PICKED = re.compile(r"@([0-9]{1,15})")


def picked(player: Player) -> str:
    return f"@{player.id}"


def find_player(text: str, table_code: str) -> Player:
    """For a seat. An unknown name makes a new player; an unknown card is more likely a slip."""
    text = names.tidy_name(text)
    if player := _known_player(text, table_code):
        return player
    # Two tables that take one new name at once must make one player.
    Casino.lock()
    return _known_player(text, table_code) or Player.objects.create(name=text)


def _known_player(text: str, table_code: str) -> Player | None:
    """None if it is a new name."""
    found = records_named(text)
    if len(people := people_of(found)) > 1:
        # The text could mean any of them, so none may be excluded.
        for person in people:
            check_may_play(person, table_code)
    if found:
        return the_one(found, text)
    if names.is_a_card(text) or _PICKED.fullmatch(text):
        # 0.1.0 let a player be named after a card.
        check_may_play(Player(name=names.without_swipe(text)), table_code)
        raise no_such_card(text)
    return None


def no_such_card(text: str) -> NotSeated:
    if any(each.isdecimal() for each in names.card_key(text)):
        return NotSeated(Why.NO_SUCH_CARD, number=names.without_swipe(text))
    return NotSeated(Why.SWIPE_UNREAD)


def records_named(text: str) -> list[Player]:
    """Every record with that card or, failing that, that goes by that name."""
    if number := _PICKED.fullmatch(text):
        return list(_players().filter(id=int(number[1])))
    key, is_a_card = names.card_key(text), names.is_a_card(text)
    has_the_card = Q(card_key=key) if key else Q(pk=None)
    found = list(_players().filter(has_the_card if is_a_card else has_the_card | may_go_by(text)))
    holders = [record for record in found if key and record.card_key == key]
    return holders or [record for record in found if names.name_key(text) in record.name_keys]


def going_by(name: str) -> list[Player]:
    """Every record that has that name in any spelling, or has it as another name."""
    found = _players().filter(may_go_by(name))
    return [record for record in found if names.name_key(name) in record.name_keys]


def may_go_by(*given: str) -> Q:
    """Every record that goes by one of these names, and a few that only sound as if they do."""
    named = [name for name in given if names.name_key(name)]
    keyed = NameKey.objects.filter(key__in=set(map(near_names.whole_key, named))).values("player")
    own = Q(name_key__in=set(map(names.name_key, named)))
    return own | (Q(id__in=keyed) & ~Q(other_names=[]))


def to_choose_from(text: str) -> list[Player]:
    """What a screen offers: nobody if the text plainly names one person."""
    if not text:
        return list(lately_unnamed())
    named = people_of(records_named(text))
    return [] if len(named) == 1 else named or near_matches(text)


def options_for(text: str, named: list[Player]) -> dict[str, Player]:
    """For a form, by the value of each choice. `named` are the records that the text names."""
    options = {picked(each): each for each in to_choose_from(text)}
    if not (named or names.is_a_card(text)):
        # The value holds the name, so that the choice lapses if another name is typed.
        options[f"new:{text}"] = Player(name=text)
    return options


def near_matches(name: str) -> list[Player]:
    """People with a name that is like it, begins with it or has it as a word, likeliest first."""
    key, words = names.name_key(name), names.latin_words(name)
    if len(words) < 2 or names.is_a_card(name):
        return []
    keys = near_names.keys_near(name) | (set() if " " in words else near_names.word_keys(name))
    keyed = NameKey.objects.filter(key__in=keys).values("player")[:MOST_COMPARED]
    columns = Player.objects.order_by().values_list("id", "name", "other_names")
    beginning = columns.filter(name_key__gte=key).order_by("name_key")[:MOST_OFFERED]
    likeness = {
        id_: fuzz.token_sort_ratio(words, names.latin_words(known))
        for id_, own, others in (*columns.filter(id__in=keyed), *beginning)
        for known in (*others, own)
        if key in names.name_key(known) or near_names.are_near(name, known)
    }
    likeliest = sorted(likeness, key=lambda id_: (-likeness[id_], id_))[: 2 * MOST_OFFERED]
    records = _players().in_bulk(likeliest)
    return people_of(records[id_] for id_ in likeliest)[:MOST_OFFERED]


def search(text: str) -> QuerySet[Player]:
    """Every record of whoever has that card, goes by that name, or has a name with that in it."""
    named = Q(id__in=[record.id for record in records_named(text)])
    found = named | Q(name_key__contains=names.name_key(text))
    # Part of a name may match most players, so only the merged ones' other records are looked up.
    others = Player.objects.records_of(Player.objects.ever_merged().filter(found).values("id"))
    return Player.objects.filter(found | Q(id__in=others)).order_by("name")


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


def _players() -> QuerySet[Player]:
    return Player.objects.select_related("merged_into").order_by("id")
