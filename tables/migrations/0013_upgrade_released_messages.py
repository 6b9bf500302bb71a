"""Keeps the finished text of a release's alerts and notices, as messages that are shown as is."""

from typing import Any

from django.db import migrations
from django.db.models import TextField
from django.db.models.functions import Cast

from tables.core.sentences import Phrase


def keep_the_texts(apps: Any, _schema: Any) -> None:
    for model in ("Alert", "Notice"):
        rows = apps.get_model("tables", model).objects
        for id_, text in list(rows.values_list("id", Cast("message", TextField()))):
            rows.filter(id=id_).update(message=Phrase.AS_IS(text=text))


class Migration(migrations.Migration):
    dependencies = [("tables", "0012_messages")]

    operations = [migrations.RunPython(keep_the_texts, migrations.RunPython.noop)]
