"""Importing a file, with answers to its questions."""

from tables.core.actor import SYSTEM
from tables.importing.importer import run_import
from tables.importing.questions import Answer, Topic


def answers(**by_topic):
    """Such as `encoding="cp1252"`, or `word={"ja": "yes"}`."""
    return [
        Answer(Topic(topic), about, text)
        for topic, given in by_topic.items()
        for about, text in (given if isinstance(given, dict) else {"": given}).items()
    ]


def bring_in(subject, content, *, agreed=True, **by_topic):
    content = content.encode() if isinstance(content, str) else content
    return run_import(SYSTEM, subject, "list.csv", content, lambda _: agreed, answers(**by_topic))


def left_open(plan):
    return [(it.topic, it.about) for it in plan.questions if it.is_open]


def said(remarks):
    return dict(remarks)
