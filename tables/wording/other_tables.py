"""What an alert says to a reader who has only some tables, and so none of the others' figures."""

from collections.abc import Collection

from msgspec.structs import replace

from tables.core.message import Message, Sentence
from tables.core.money import Money
from tables.core.sentences import Harm, HarmInBrief, Phrase, Swung

_IN_BRIEF: dict[str, Sentence] = {
    **{sign.code: HarmInBrief[sign.name.removeprefix("ESTIMATED_")] for sign in Harm},
    Swung.PLAYER_UP_IN_ALL.code: Swung.PLAYER_FAR_UP,
    Swung.PLAYER_DOWN_IN_ALL.code: Swung.PLAYER_FAR_DOWN,
}


def as_told_to(tables: Collection[object] | None, message: Message) -> Message:
    """`tables` are the reader's. None is all of them."""
    if tables is None:
        return message
    if in_brief := _IN_BRIEF.get(message.code):
        return in_brief(who=message.values["who"])
    if "here" not in (amounts := dict(message.amounts)):
        return message
    del amounts["total"]
    total = Phrase.HERE_AND_ELSEWHERE(amount=Money(amounts.pop("here")))
    return replace(message, values=message.values | {"total": total}, amounts=amounts)
