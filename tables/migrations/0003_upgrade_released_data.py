"""Brings a casino that ran 0.1.0 up to date. It merges nobody, and touches no log."""

import json
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations

from tables import names

HOURS = ("time_zone", "day_starts", "shifts")


def key_the_players(apps: Any, _schema: Any) -> None:
    players = apps.get_model("tables", "Player").objects
    for player in players.iterator():
        players.filter(id=player.id).update(
            name_key=names.name_key(player.name),
            card_key=names.card_key(player.card_number),
            latin_words=names.latin_words(player.name),
        )


def record_the_exclusions(apps: Any, _schema: Any) -> None:
    """0.1.0 kept a yes or no. Its log says who set that, and when."""
    set_by = {
        entry["data"]["player"]: entry
        for entry in _logged(apps, "player_added", "player_changed")
        if entry["data"]["after"].get("is_excluded")
    }
    excluded = apps.get_model("tables", "Player").objects.filter(is_excluded=True)
    for player in excluded:
        entry = set_by.get(player.id, {"by": "", "at": "2000-01-02"})
        apps.get_model("tables", "Exclusion").objects.create(
            player=player,
            kind="other",
            # Early enough to be in force at once, in any time zone.
            first_day=datetime.fromisoformat(entry["at"]).date() - timedelta(days=1),
            set_by=entry["by"],
        )
    excluded.update(is_excluded=False)


def keep_the_casinos_ways(apps: Any, _schema: Any) -> None:
    """A new database has no row yet, and so gets the separate duties."""
    for casino in apps.get_model("tables", "Casino").objects.all():
        casino.cage_signs = casino.count_room = casino.blind_counts = False
        casino.former_hours = _former_hours(apps, casino)
        casino.save()


def drop_the_trigger_on_deleting_events(_apps: Any, schema: Any) -> None:
    """It comes back as `migrate` ends, and then lets archived events go."""
    on_table = " ON tables_event" if schema.connection.vendor == "postgresql" else ""
    schema.execute(f"DROP TRIGGER IF EXISTS tables_event_no_delete{on_table}")


def _former_hours(apps: Any, casino: Any) -> list[dict[str, Any]]:
    """Works back through the changes of settings that came after a table first opened."""
    opened = apps.get_model("tables", "Event").objects.filter(kind="table_opened").order_by("at")
    first_play = opened.values_list("at", flat=True).first()
    hours = {name: getattr(casino, name) for name in HOURS} | {"day_starts": str(casino.day_starts)}
    former: dict[str, dict[str, Any]] = {}
    for entry in reversed(_logged(apps, "casino_configured")):
        before, at = entry["data"]["before"], datetime.fromisoformat(entry["at"])
        if before.keys() & set(HOURS) and first_play and at > first_play:
            hours = {name: before.get(name, hours[name]) for name in HOURS}
            local = at.astimezone(ZoneInfo(hours["time_zone"]))
            is_before_rollover = local.time() < time.fromisoformat(hours["day_starts"])
            last_day = str(local.date() - timedelta(days=is_before_rollover))
            former[last_day] = hours | {"last_day": last_day}
    return [former[day] for day in sorted(former)]


def _logged(apps: Any, *kinds: str) -> list[dict[str, Any]]:
    events = apps.get_model("tables", "Event").objects.filter(kind__in=kinds)
    return [json.loads(text) for _number, text in sorted(events.values_list("number", "text"))]


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_release_0_2_0")]

    # Restoring an older backup takes an empty database back through these.
    operations = [
        *(
            migrations.RunPython(step, migrations.RunPython.noop)
            for step in (key_the_players, record_the_exclusions, keep_the_casinos_ways)
        ),
        migrations.RunPython(
            drop_the_trigger_on_deleting_events, drop_the_trigger_on_deleting_events
        ),
    ]
