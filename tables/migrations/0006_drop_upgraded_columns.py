from typing import Any

from django.core.management import CommandError
from django.db import migrations, models


def refuse_to_lose_records(apps: Any, _editor: Any) -> None:
    """An empty database may go back, so that an older backup can be restored into it."""
    if apps.get_model("tables", "Event").objects.exists():
        raise CommandError("Going back would lose packed rounds. Restore an older backup instead.")


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_upgrade_data_of_0_2_0")]

    operations = [
        migrations.RemoveField("round", "record_text"),
        migrations.RemoveField("shoevisit", "figures_text"),
        migrations.RemoveField("importpart", "pending"),
        migrations.DeleteModel("PendingImport"),
        migrations.AlterField(
            "importpart",
            "job",
            models.ForeignKey("tables.job", models.CASCADE, related_name="parts"),
        ),
        migrations.RunPython(migrations.RunPython.noop, refuse_to_lose_records),
    ]
