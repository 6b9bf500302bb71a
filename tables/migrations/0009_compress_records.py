from typing import Any

from django.db import migrations

from tables.models.fields import CompressedTextField


def compress_records(apps: Any, editor: Any) -> None:
    rounds = apps.get_model("tables", "Round").objects.order_by("id")
    compress, last = CompressedTextField().get_prep_value, 0
    while batch := list(rounds.filter(id__gt=last).values_list("id", "text")[:2_000]):
        with editor.connection.cursor() as cursor:
            sql = "UPDATE tables_round SET record = %s WHERE id = %s"
            cursor.executemany(sql, [(compress(text), id_) for id_, text in batch])
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_drop_pending_imports")]
    operations = [
        migrations.RenameField("round", "record", "text"),
        migrations.AddField("round", "record", CompressedTextField(default="")),
        migrations.RunPython(compress_records, migrations.RunPython.noop),
        migrations.RemoveField("round", "text"),
    ]
