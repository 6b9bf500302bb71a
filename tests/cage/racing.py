"""Two supervisors send the same thing at the same instant. Runs against a real database file or
server, since a test's own transaction is invisible to other threads."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test.utils import setup_test_environment

from tables.models import Alert, Count, Drop, Event, GoodwillVoid, Incident, Slip
from tests.cage.counted_table import PLAYER_WINS, CountedTable
from tests.pit.supervisor import Supervisor

HEATS = 2


def at_once(*posts):
    start = Barrier(len(posts))

    def send(post):
        supervisor, path, typed = post
        start.wait()
        try:
            return supervisor.post(path, typed).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(posts)) as threads:
        return sorted(threads.map(send, posts))


def heat(code, rivals):
    def both(path, **typed):
        path = f"/pit/tables/{code}/{path}"
        return at_once(
            *((each, path, each.typed(path, **typed) if typed else {}) for each in rivals)
        )

    table, neighbour = CountedTable(code), CountedTable(f"{code}B")
    logged = Event.objects.filter(log=code)
    table.round(PLAYER_WINS)
    table.send("void", round=1, reason="Misdeal")
    both(f"requests/{table.view()['console']['request']['request']}/approve")
    results = {"approved": logged.filter(kind="round_voided", round_number=1).count()}

    table.round(PLAYER_WINS)
    table.send("call")
    both("rounds/2/void", reason="Misdeal")
    results["voided"] = logged.filter(kind="round_voided", round_number=2).count()

    table.send("call")
    alert = Alert.objects.get(table=code, closed_at=None)
    at_once(*((each, f"/pit/alerts/{alert.id}/acknowledge", {}) for each in rivals))
    results["acknowledged"] = logged.filter(kind="alert_acknowledged").count()

    fills = [f"/pit/tables/{each.code}/fill" for each in (table, neighbour)]
    typed = rivals[0].typed(fills[0], chip_500="100", cashier="Cashier", runner="Runner")
    next_door = rivals[1].typed(fills[1], chip_500="100", cashier="Cashier", runner="Runner")
    at_once(
        (rivals[0], fills[0], typed), (rivals[0], fills[0], typed), (rivals[1], fills[1], next_door)
    )
    results["filled"] = Slip.objects.filter(table=code).count()
    results["filled next door"] = Slip.objects.filter(table=neighbour.code).count()

    both(f"slips/{Slip.objects.get(table=code).number}", reason="Wrong table")
    results["slip voided"] = logged.filter(kind="slip_voided").count()
    results |= disputed(code, neighbour.code, rivals)
    results["closed"] = both("close", chip_100000="35,000").count(302)
    both(f"counts/{Count.objects.get(table=code, kind='closer').id}", amount="0")
    results["dropped"] = Drop.objects.filter(table=code).count()
    results["opened"] = both("open", chip_100000="35,000").count(302)
    return results


def disputed(code, next_door, rivals):
    """A form is sent twice while its table deals with a slip, and then two trays pay at once."""
    new, credit = f"/pit/incidents/new?table={code}", f"/pit/tables/{code}/credit"
    typed = rivals[0].typed(new, text="Says that she stood")
    slip = rivals[1].typed(credit, chip_500="25", cashier="Cashier", runner="Runner")
    at_once((rivals[0], new, typed), (rivals[0], new, typed), (rivals[1], credit, slip))
    dispute = Incident.objects.get(table=code)
    trays = [f"/pit/incidents/{dispute.number}/goodwill?table={it}" for it in (code, next_door)]
    paying = zip(rivals, trays, strict=True)
    at_once(*[(each, path, each.typed(path, amount="25")) for each, path in paying])
    paid = dispute.payments.get()
    void = f"/pit/tables/{paid.table_id}/goodwill/{paid.id}"
    at_once(*[(each, void, each.typed(void, reason="Not paid")) for each in rivals])
    fill = f"/pit/tables/{code}/fill"
    rivals[0].book(fill, chip_500="25", cashier="Cashier", runner="Runner")
    return {"goodwill voided": GoodwillVoid.objects.filter(incident=dispute).count()}


def race():
    setup_test_environment()
    rivals = [Supervisor("pit"), Supervisor("supervisor")]
    heats = [heat(f"T{number}", rivals) for number in range(HEATS)]
    numbers = sorted(Slip.objects.values_list("number", flat=True))
    print(json.dumps({"heats": heats, "slip_numbers": numbers}))
