"""A balance table with play in January, February and April."""

from io import StringIO

from django.core.management import call_command

from devices.readings import CardRead
from tables.models import Archive
from tests.audit.history import FREE_SPLIT, LOSS, WIN, change_card
from tests.dealt_table import DealtTable


def deal_three_months(clock):
    """Rounds 1 to 3, 4 and 5, and 6. By the end, January is closed and February is not."""
    clock("2026-01-30 20:00")
    table = DealtTable("free_bet", kind="credit", options={"bets_per_box": 2})
    table.send("buy_in", box=1, amount="1000", player="Ada \u2028King")
    table.send("buy_in", box=1, place=2, amount="100", player="Ben")
    table.send("bet", box=1, bet="10")
    table.send("bet", box=1, place=2, bet="20")
    table.deal(f"{FREE_SPLIT} next")
    table.bet()
    for card in ("TS", "9D", "QH"):
        table.first_spool, table.last_delivery = table.spool, table.read(CardRead(card))
    table.deal("stand 8C next")
    # Still January's last gaming day.
    clock("2026-02-01 03:00")
    table.round(LOSS)
    clock("2026-02-10 20:00")
    change_card(table, 2, 2, "4H")
    table.round(WIN)
    table.refusal("stand")
    table.round(LOSS)
    clock("2026-04-02 20:00")
    table.round(WIN)
    return table


def archive(*options):
    call_command("archive", *options, stdout=StringIO(), stderr=StringIO())
    return list(Archive.objects.order_by("table", "upto"))
