import re

from tables.audit.locking import loose_ends
from tables.cage.win import takings_between
from tables.core.actor import Role
from tests.pit.supervisor import Supervisor


def test_two_boxes_of_one_shift_are_told_apart_by_their_closers(table, boss, clock):
    first = table.close(35_000)
    table.open(35_000)
    closers = first, table.close(35_000)
    names = {f"T1 · Day · 1 Mar · closer {closer.id} at 12:00" for closer in closers}
    counter = Supervisor("counter", Role.COUNT_ROOM)

    def named_in(text):
        return set(re.findall(r"T1 · Day · [^<.]*", text))

    assert named_in(counter.read("/pit/count-room")) == named_in(boss.read("/pit/win")) == names
    for closer in closers:
        assert f"Closer {closer.id}</h1>" in boss.read(f"/pit/tables/T1/counts/{closer.id}")
        assert f"closer {closer.id}</h1>" in counter.read(f"/pit/tables/T1/boxes/{closer.id}")
    table.drop(first, 0)
    assert named_in(counter.read("/pit/count-room")) == names
    table.drop(first, 500, "Counted again")
    assert f'href="/pit/tables/T1/counts/{first.id}">See to it' in boss.read("/pit/")
    assert counter.read("/pit/count-room").count(f"closer {first.id} at") == 1
    clock(2, "12:00")
    day = first.gaming_day
    assert named_in(" ".join(loose_ends(day, takings_between(day, day)))) == {
        name for name in names if f"closer {first.id} " not in name
    }
