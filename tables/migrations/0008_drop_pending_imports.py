from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_upgrade_released_jobs")]

    operations = [
        migrations.RemoveField("importpart", "pending"),
        migrations.DeleteModel("PendingImport"),
        migrations.AlterField(
            "importpart",
            "job",
            models.ForeignKey("tables.job", models.CASCADE, related_name="parts"),
        ),
    ]
