from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_upgrade_data_of_0_2_0")]

    operations = [
        migrations.RemoveField("round", "record_text"),
        migrations.RemoveField("importpart", "pending"),
        migrations.DeleteModel("PendingImport"),
        migrations.AlterField(
            "importpart",
            "job",
            models.ForeignKey("tables.job", models.CASCADE, related_name="parts"),
        ),
    ]
