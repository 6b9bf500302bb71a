"""The one adapter for released events, where today's class does not take them as they are."""

from typing import Any

from tables.core.sentences import Phrase

#: The field of each kind that a release stored as a finished sentence.
_SENTENCES = {
    "refused": "reason",
    "check_answered": "question",
    "impossible_card": "fault",
    "resumed": "halt",
    "alert_raised": "text",
    "alert_acknowledged": "text",
}
_CODES = {
    "a double tap": "double_tap",
    "the hand had ended by itself": "hand_ended",
    "the table is closed": "table_closed",
    "the dealer had keyed it in": "already_keyed",
}
_ARROW = " → "


def as_of_today(kind: str, data: dict[str, Any]) -> dict[str, Any] | None:
    """None if no release wrote that kind in another form."""
    if (name := _SENTENCES.get(kind)) and isinstance(data[name], str):
        return data | {name: Phrase.AS_IS(text=data[name])}
    if data.get("changes") and all(isinstance(each, str) for each in data["changes"]):
        return data | {"changes": [edited(sentence) for sentence in data["changes"]]}
    if "why" in data:
        return data | {"why": _CODES[data["why"]]}
    if kind == "exported":
        return data | {"logs": data.get("criteria", {}).get("tables") or []}
    return None


def edited(sentence: str) -> dict[str, Any]:
    """From the words that its approver read, such as "Card 3: 5S → 6S"."""
    before, arrow, after = sentence.partition(_ARROW)
    if not arrow:
        return {"part": "text", "after": sentence}
    subject, _colon, before = before.rpartition(": ")
    return {"part": "text", "subject": subject, "before": before, "after": after}
