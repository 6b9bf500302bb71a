from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.urls import register_converter
from django.urls.converters import StringConverter


class TableCodeConverter(StringConverter):
    regex = "[A-Z0-9][A-Z0-9-]{0,11}"


register_converter(TableCodeConverter, "table")


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables.cage.stretch_ratings import watch_ratings
        from tables.jobs.clock_watch import confirming, redated
        from tables.log.triggers import drop_triggers, install_triggers
        from tables.play.store.change import table_saved
        from tables.players.cash_watch import watch_redated
        from tables.players.limits.confirmed_clock import carry_over

        pre_migrate.connect(drop_triggers, sender=self)
        post_migrate.connect(install_triggers, sender=self)
        redated.connect(watch_redated)
        confirming.connect(carry_over)
        table_saved.connect(watch_ratings)
