from django.apps import AppConfig


class ProofConfig(AppConfig):
    name = "tables.audit.proof"

    def ready(self) -> None:
        from tables.audit.proof.sealing import seal_at_close
        from tables.play.store.change import table_changed

        table_changed.connect(seal_at_close)
