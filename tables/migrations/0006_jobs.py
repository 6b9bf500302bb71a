from django.db import migrations, models

STATUSES = [("waiting", "Waiting"), ("running", "Running"), ("done", "Ready"), ("failed", "Failed")]


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_packs")]

    operations = [
        migrations.RenameModel("ExportJob", "Job"),
        migrations.RenameField("job", "order", "arguments"),
        migrations.RenameField("job", "identity", "owner"),
        migrations.AddField(
            "job", "kind", models.CharField(max_length=20, default="export"), preserve_default=False
        ),
        migrations.AddField("job", "renewals", models.BigIntegerField(default=0)),
        migrations.AlterField("job", "owner", models.CharField(max_length=40, blank=True)),
        migrations.AlterField("job", "file_name", models.CharField(max_length=100, blank=True)),
        migrations.AlterField(
            "job", "status", models.CharField(max_length=8, choices=STATUSES, default="waiting")
        ),
        migrations.AddField(
            "importpart",
            "job",
            models.ForeignKey("tables.job", models.CASCADE, related_name="parts", null=True),
        ),
    ]
