"""Compares a drop with its box's buy-ins, when it is entered and when one of them is mended."""

from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import News
from tables.models import Alert, Casino, Count, Drop, LedgerEntry
from tables.wording.drop_boxes import drop_box_name


def finding_of(drop: Drop) -> Message:
    closer, paper_bought = drop.closer, drop.closer.paper_bought
    sentence = News.DROP_WITH_PAPER if drop.paper or paper_bought else News.DROP
    return sentence(
        box=drop_box_name(closer),
        cash=Money(drop.cash),
        paper=Money(drop.paper),
        cash_in=Money(closer.cash_bought),
        paper_in=Money(paper_bought),
    )


def gap_in(drop: Drop) -> int:
    return max(abs(drop.cash - drop.closer.cash_bought), abs(drop.paper - drop.closer.paper_bought))


def watch_drop(drop: Drop) -> None:
    if (gap := gap_in(drop)) and gap >= Casino.current().large_variance:
        key, link = f"drop:{drop.id}", f"/pit/tables/{drop.table_id}/counts/{drop.closer_id}"
        Alert.raise_once(Alert.Kind.VARIANCE, drop.table_id, key, finding_of(drop), link)


def watch_box_of(table_code: str, event: int) -> None:
    """Looks again at the drop of a buy-in's or a count's period, if it has been entered."""
    bought = LedgerEntry.objects.filter(table=table_code, event_number=event).first()
    closers = Count.objects.filter(table=table_code, kind=Count.Kind.CLOSER)
    later = closers.filter(event_number__gte=(bought and bought.replaces) or event)
    closer = later.order_by("event_number").first()
    if closer and (drop := closer.drops.order_by("event_number").last()):
        watch_drop(drop)
