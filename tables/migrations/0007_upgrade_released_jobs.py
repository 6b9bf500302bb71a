"""Turns the exports and the accepted imports of 0.2.0 into jobs."""

import json
from typing import Any

from django.db import migrations


def upgrade(apps: Any, _editor: Any) -> None:
    jobs, imports = (apps.get_model("tables", name).objects for name in ("Job", "PendingImport"))
    jobs.filter(status="writing").update(status="waiting")
    jobs.filter(status="ready").update(status="done")
    for job in jobs.exclude(fault=""):
        job.fault = json.dumps({"sentence": "{text}", "values": {"text": job.fault}})
        job.save()
    imports.filter(is_accepted=False).delete()
    for pending in imports.order_by("id"):
        arguments = json.dumps({"by": pending.by, "is_accepted": True})
        pending.parts.update(job=jobs.create(kind="import", arguments=arguments))


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_jobs")]
    operations = [migrations.RunPython(upgrade)]
