import json
from typing import Any

from django.db import migrations
from django.db.models import F, Max

from tables import names
from tables.core.near_names import keys_of
from tables.models.fields import CompressedTextField


def rewrite(editor: Any, table: str, source: str, target: str, convert: Any) -> None:
    with editor.connection.cursor() as cursor:
        last = 0
        while True:
            cursor.execute(
                f"SELECT id, {source} FROM {table} WHERE id > %s ORDER BY id LIMIT 2000", [last]
            )
            if not (rows := cursor.fetchall()):
                return
            values, last = [(convert(text), id_) for id_, text in rows], rows[-1][0]
            cursor.executemany(f"UPDATE {table} SET {target} = %s WHERE id = %s", values)


def as_message(text: str) -> str:
    return json.dumps({"sentence": "phrase.as_is", "values": {"text": text}})


def key_the_players(apps: Any) -> None:
    players, exclusions = (apps.get_model("tables", it).objects for it in ("Player", "Exclusion"))
    for id_, card, key in list(players.values_list("id", "card_number", "card_key")):
        if names.card_key(card) != key:
            players.filter(id=id_).update(card_key=names.card_key(card))
    listed = exclusions.values_list("player", "other_names")
    named = [*players.values_list("id", "name"), *((id_, it) for id_, its in listed for it in its)]
    keys = {(key, id_) for id_, name in named if name for key in keys_of(name)}
    name_key = apps.get_model("tables", "NameKey")
    rows = (name_key(key=key, player_id=id_) for key, id_ in sorted(keys))
    name_key.objects.bulk_create(rows, batch_size=5000)


def begin_the_stints(apps: Any) -> None:
    """Whoever is dealing has been on since they came to that table."""
    changes = apps.get_model("tables", "Event").objects.filter(kind="dealer_changed")
    came = dict(changes.values_list("log").annotate(last=Max("at")))
    dealing = apps.get_model("tables", "Table").objects.filter(code__in=came).exclude(dealer=None)
    for code, dealer in dealing.values_list("code", "dealer"):
        apps.get_model("tables", "Stint").objects.create(
            table_id=code, dealer_id=dealer, began_at=came[code], on_since=came[code]
        )


def upgrade(apps: Any, editor: Any) -> None:
    compress = CompressedTextField().get_prep_value
    rewrite(editor, "tables_round", "record_text", "record", compress)
    rewrite(editor, "tables_shoevisit", "figures_text", "figures", compress)
    rewrite(editor, "tables_alert", "message", "message", as_message)
    rewrite(editor, "tables_notice", "message", "message", as_message)
    rewrite(editor, "tables_job", "fault", "fault", lambda text: as_message(text) if text else None)

    # A new database has no row yet, and so makes no loans.
    apps.get_model("tables", "Casino").objects.update(takes_loan=True)

    key_the_players(apps)
    begin_the_stints(apps)

    jobs, imports = (apps.get_model("tables", name).objects for name in ("Job", "PendingImport"))
    jobs.filter(status="writing").update(status="waiting")
    jobs.filter(status="ready").update(status="done")
    imports.filter(is_accepted=False).delete()
    for pending in imports.order_by("id"):
        arguments = json.dumps({"by": pending.by, "is_accepted": True})
        pending.parts.update(job=jobs.create(kind="import", arguments=arguments))

    # A verdict now keeps the figures behind its finding, so those with one are judged again.
    findings = apps.get_model("tables", "Assessment").objects.exclude(flags="")
    findings.update(changes=F("changes") + 1)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_release_0_3_0")]
    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
