from django.db import migrations

import tables.models.fields


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_record_digests")]

    operations = [
        migrations.RenameField("alert", "text", "message"),
        migrations.AlterField("alert", "message", tables.models.fields.MessageField()),
        migrations.RenameField("notice", "text", "message"),
        migrations.AlterField("notice", "message", tables.models.fields.MessageField()),
        migrations.AlterField("job", "fault", tables.models.fields.MessageField(null=True)),
        migrations.AddField(
            "player", "moved_from", tables.models.fields.MessageField(editable=False, null=True)
        ),
    ]
