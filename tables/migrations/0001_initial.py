import datetime

import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.models.casino
import tables.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Tries",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("forgotten_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("log", models.CharField(max_length=12)),
                ("number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("kind", models.CharField(max_length=32)),
                ("round_number", models.BigIntegerField(null=True)),
                ("text", models.TextField()),
                ("hash", models.CharField(max_length=64)),
                ("command_id", models.UUIDField(null=True)),
                ("fingerprint", models.CharField(blank=True, max_length=32)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["log", "round_number"], name="tables_even_log_a5436b_idx"),
                    models.Index(fields=["kind", "at"], name="tables_even_kind_728510_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("log", "number"), name="event_numbered_once"),
                    models.UniqueConstraint(
                        fields=("command_id", "log"), name="command_applied_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("number__gte", 1)), name="event_from_one"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Casino",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("log_length", models.BigIntegerField(default=0, editable=False)),
                (
                    "log_head",
                    models.CharField(
                        default="0000000000000000000000000000000000000000000000000000000000000000",
                        editable=False,
                        max_length=64,
                    ),
                ),
                ("name", models.CharField(default="Cutcard", max_length=80, verbose_name="name")),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                (
                    "currency",
                    models.CharField(default="USD", max_length=3, verbose_name="currency"),
                ),
                ("locale", models.CharField(default="en_US", max_length=20, verbose_name="locale")),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                (
                    "day_starts",
                    models.TimeField(default=datetime.time(6, 0), verbose_name="gaming day starts"),
                ),
                (
                    "shifts",
                    models.JSONField(
                        default=tables.models.casino.usual_shifts, verbose_name="shifts"
                    ),
                ),
                (
                    "chips",
                    models.JSONField(
                        default=tables.models.casino.usual_chips, verbose_name="chips"
                    ),
                ),
                (
                    "cash_log_over",
                    tables.models.fields.MoneyField(
                        default=300000, verbose_name="log one person's cash over"
                    ),
                ),
                (
                    "cash_report_over",
                    tables.models.fields.MoneyField(
                        default=1000000, verbose_name="report one person's cash over"
                    ),
                ),
                (
                    "large_bet",
                    tables.models.fields.MoneyField(
                        default=100000, verbose_name="alert on a bet of"
                    ),
                ),
                (
                    "large_payout",
                    tables.models.fields.MoneyField(
                        default=250000, verbose_name="alert on a payout of"
                    ),
                ),
                (
                    "low_tray",
                    tables.models.fields.MoneyField(
                        default=500000, verbose_name="alert on a tray below"
                    ),
                ),
                (
                    "large_variance",
                    tables.models.fields.MoneyField(
                        default=2500, verbose_name="alert on a variance of"
                    ),
                ),
                (
                    "breach_count",
                    models.PositiveSmallIntegerField(
                        default=3, verbose_name="alert on this many refusals"
                    ),
                ),
                (
                    "breach_seconds",
                    models.PositiveIntegerField(
                        default=300, verbose_name="within this many seconds"
                    ),
                ),
                (
                    "stall_seconds",
                    models.PositiveIntegerField(
                        default=180, verbose_name="a round stalls after, in seconds"
                    ),
                ),
                (
                    "offline_seconds",
                    models.PositiveIntegerField(
                        default=10, verbose_name="a device is offline after"
                    ),
                ),
                (
                    "misread_percent",
                    models.PositiveSmallIntegerField(
                        default=5, verbose_name="alert on misreads, in %"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_casino")
                ],
            },
        ),
        migrations.CreateModel(
            name="ExportJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.TextField()),
                ("file_name", models.CharField(max_length=100)),
                ("identity", models.CharField(max_length=40)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("writing", "Writing"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("done", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(null=True)),
                ("fault", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="StoredOdds",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("figures", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("version", models.PositiveIntegerField(default=1)),
                ("game", models.CharField(max_length=16, verbose_name="game")),
                ("options", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["name", "-version"],
                "constraints": [
                    models.UniqueConstraint(fields=("name", "version"), name="one_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "card_number",
                    models.CharField(blank=True, max_length=32, verbose_name="card number"),
                ),
                ("is_excluded", models.BooleanField(default=False, verbose_name="excluded")),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("card_number", ""), _negated=True),
                        fields=("card_number",),
                        name="one_player_a_card",
                        violation_error_message="Another player has this card number.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=40, unique=True, verbose_name="username")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("dealer", "Dealer"),
                            ("pit", "Pit"),
                            ("auditor", "Auditor"),
                            ("administrator", "Administrator"),
                        ],
                        max_length=16,
                        verbose_name="role",
                    ),
                ),
                (
                    "badge",
                    models.PositiveIntegerField(
                        blank=True, null=True, unique=True, verbose_name="badge number"
                    ),
                ),
                ("pin_hash", models.CharField(blank=True, editable=False, max_length=128)),
                ("wrong_pins", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("last_wrong_pin_at", models.DateTimeField(editable=False, null=True)),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("log_length", models.BigIntegerField(default=0, editable=False)),
                (
                    "log_head",
                    models.CharField(
                        default="0000000000000000000000000000000000000000000000000000000000000000",
                        editable=False,
                        max_length=64,
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z0-9][A-Z0-9-]*\\Z", "Use capitals, digits and -."
                            )
                        ],
                        verbose_name="code",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("chip", "Chips"), ("credit", "Credit")],
                        default="chip",
                        max_length=8,
                        verbose_name="played with",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.ruleset",
                        verbose_name="rule set",
                    ),
                ),
                (
                    "min_bet",
                    tables.models.fields.MoneyField(default=500, verbose_name="minimum bet"),
                ),
                (
                    "max_bet",
                    tables.models.fields.MoneyField(default=50000, verbose_name="maximum bet"),
                ),
                (
                    "min_side_bet",
                    tables.models.fields.MoneyField(default=100, verbose_name="minimum side bet"),
                ),
                (
                    "max_side_bet",
                    tables.models.fields.MoneyField(default=2500, verbose_name="maximum side bet"),
                ),
                (
                    "smallest_chip",
                    tables.models.fields.MoneyField(default=50, verbose_name="smallest chip"),
                ),
                ("box_count", models.PositiveSmallIntegerField(default=7, verbose_name="boxes")),
                (
                    "decision_seconds",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="At a credit table, a hand stands after this long. 0 waits for ever.",
                        verbose_name="seconds to decide",
                    ),
                ),
                (
                    "reread_ms",
                    models.PositiveSmallIntegerField(
                        default=600, verbose_name="re-read guard, in ms"
                    ),
                ),
                (
                    "double_tap_ms",
                    models.PositiveSmallIntegerField(
                        default=300, verbose_name="double-tap guard, in ms"
                    ),
                ),
                (
                    "late_key_ms",
                    models.PositiveSmallIntegerField(
                        default=600,
                        help_text="A key this soon after a card belongs to that card's hand.",
                        verbose_name="late-key guard, in ms",
                    ),
                ),
                ("is_practice", models.BooleanField(default=False, editable=False)),
                ("is_open", models.BooleanField(default=False, editable=False)),
                (
                    "dealer",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="dealing_at",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("tray", tables.models.fields.MoneyField(default=0, editable=False)),
                ("seq", models.BigIntegerField(default=0, editable=False)),
                (
                    "changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("state", models.TextField(editable=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("code", "office"), _negated=True),
                        name="table_is_not_office",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("min_bet__gt", 0),
                            ("min_side_bet__gt", 0),
                            ("smallest_chip__gt", 0),
                            ("max_bet__gte", models.F("min_bet")),
                            ("max_side_bet__gte", models.F("min_side_bet")),
                        ),
                        name="limits_in_order",
                        violation_error_message="Each minimum is above zero, and at most its maximum.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("box_count__range", (1, 7))),
                        name="up_to_seven_boxes",
                        violation_error_message="A table has 1 to 7 boxes.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PairingCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("dealer", "Dealer"),
                            ("pit", "Pit"),
                            ("auditor", "Auditor"),
                            ("administrator", "Administrator"),
                            ("agent", "Agent"),
                            ("seat", "Seat"),
                            ("sign", "Table sign"),
                            ("system", "Cutcard"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="tables.table"
                    ),
                ),
                ("box", models.PositiveSmallIntegerField(null=True)),
                (
                    "issued_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("impossible_card", "Impossible card"),
                            ("approval", "Approval waiting"),
                            ("call", "Dealer's call"),
                            ("verify_failed", "Records do not verify"),
                            ("device", "Device trouble"),
                            ("stalled", "Stalled round"),
                            ("breaches", "Repeated rule breaches"),
                            ("owed", "Money owed"),
                            ("variance", "Variance"),
                            ("cash", "Cash threshold"),
                            ("low_tray", "Low tray"),
                            ("large_bet", "Large bet"),
                            ("large_payout", "Large payout"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="alerts",
                        to="tables.table",
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                ("text", models.TextField()),
                ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                ("closed_by", models.CharField(blank=True, max_length=80)),
                ("cause_remains", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["raised_at"], name="tables_aler_raised__f2b720_idx"),
                    models.Index(
                        condition=models.Q(("cause_remains", True)),
                        fields=["key"],
                        name="alert_cause",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("closed_at", None)),
                        fields=("kind", "key"),
                        name="raised_once",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
                ("box", models.PositiveSmallIntegerField()),
            ],
            options={
                "ordering": ["table", "box"],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "box"), name="one_seat_a_box"),
                    models.CheckConstraint(
                        condition=models.Q(("box__range", (1, 7))), name="seat_on_a_box"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="AgentLease",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("spool", models.UUIDField()),
                ("connection", models.UUIDField(null=True)),
                ("heard_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("version", models.PositiveIntegerField()),
                ("game", models.CharField(max_length=16)),
                ("options", models.JSONField()),
                (
                    "asked_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Shoe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shoes",
                        to="tables.table",
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("burned", models.TextField(blank=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "number"), name="one_shoe")
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="tables.table",
                    ),
                ),
                ("number", models.BigIntegerField()),
                (
                    "shoe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="tables.shoe",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="tables.ruleset"
                    ),
                ),
                (
                    "dealer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("gaming_day", models.DateField()),
                ("shift", models.CharField(max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("finished_at", models.DateTimeField(null=True)),
                ("record", models.TextField(blank=True)),
                ("dealer_cards", models.CharField(blank=True, max_length=60)),
                ("staked", tables.models.fields.MoneyField(default=0)),
                ("house_win", tables.models.fields.MoneyField(default=0)),
                ("marker_count", models.PositiveSmallIntegerField(default=0)),
                ("flags", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=[
                            "gaming_day",
                            "table",
                            "shift",
                            "status",
                            "house_win",
                            "number",
                            "started_at",
                        ],
                        name="round_takings",
                    ),
                    models.Index(
                        fields=["gaming_day", "table"], name="tables_roun_gaming__f3f5f1_idx"
                    ),
                    models.Index(
                        fields=["started_at", "id"], name="tables_roun_started_40b429_idx"
                    ),
                    models.Index(
                        fields=["gaming_day", "started_at"], name="tables_roun_gaming__047487_idx"
                    ),
                    models.Index(
                        fields=["table", "started_at"], name="tables_roun_table_i_c65f47_idx"
                    ),
                    models.Index(
                        fields=["table", "gaming_day"], name="tables_roun_table_i_972e3a_idx"
                    ),
                    models.Index(
                        fields=["dealer", "started_at"], name="tables_roun_dealer__3cbf19_idx"
                    ),
                    models.Index(fields=["number"], name="tables_roun_number_01b586_idx"),
                    models.Index(fields=["marker_count"], name="tables_roun_marker__2b67d6_idx"),
                    models.Index(fields=["flags"], name="tables_roun_flags_3362ab_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "number"), name="one_round"),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "playing")),
                        fields=("table",),
                        name="one_round_in_play",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "void"), _negated=True),
                            ("house_win", 0),
                            _connector="OR",
                        ),
                        name="void_wins_nothing",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="tables.round",
                    ),
                ),
                ("box", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("cards", models.CharField(blank=True, max_length=70)),
                ("total", models.PositiveSmallIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("round", "box", "number"), name="one_hand"),
                    models.CheckConstraint(
                        condition=models.Q(("box__range", (1, 7)), ("number__range", (1, 4))),
                        name="hand_on_a_box",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="FreeBetMarker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="markers",
                        to="tables.hand",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("split", "Free split"), ("double", "Free double")], max_length=8
                    ),
                ),
                ("worth", tables.models.fields.MoneyField()),
                ("paid", tables.models.fields.MoneyField()),
                ("is_collected", models.BooleanField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("hand", "reason"), name="one_marker_a_reason"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("worth__gt", 0),
                            models.Q(("paid", 0), ("paid", models.F("worth")), _connector="OR"),
                        ),
                        name="marker_pays_its_worth_or_nothing",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sittings",
                        to="tables.table",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="tables.seat"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sittings",
                        to="tables.player",
                    ),
                ),
                ("boxes", models.JSONField(default=list)),
                ("side_bets", models.JSONField(default=list)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("balance", tables.models.fields.MoneyField(default=0)),
                ("owed", tables.models.fields.MoneyField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("owed", 0), _negated=True),
                        fields=["table"],
                        name="sitting_in_debt",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0)), name="balance_not_negative"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ended_at", None), ("balance", 0), _connector="OR"),
                        name="ended_with_no_balance",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)),
                        fields=("table", "seat"),
                        name="one_sitting_a_seat",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="tables.table"
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tables.sitting",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("buy_in", "Buy-in"),
                            ("cash_out", "Cash-out"),
                            ("tip", "Tip"),
                            ("to_cage", "Sent to the cage"),
                            ("play", "Stake or payment"),
                            ("correction", "Correction"),
                            ("repayment", "Repayment"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("cash", "Player's cash"),
                            ("chips", "Player's chips"),
                            ("balance", "Balance"),
                            ("felt", "Felt"),
                            ("tips", "Tips"),
                            ("cage", "Cage"),
                            ("owed", "Owed"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "destination",
                    models.CharField(
                        choices=[
                            ("cash", "Player's cash"),
                            ("chips", "Player's chips"),
                            ("balance", "Balance"),
                            ("felt", "Felt"),
                            ("tips", "Tips"),
                            ("cage", "Cage"),
                            ("owed", "Owed"),
                        ],
                        max_length=8,
                    ),
                ),
                ("amount", tables.models.fields.MoneyField()),
                ("at", models.DateTimeField()),
                ("gaming_day", models.DateField()),
                ("shift", models.CharField(max_length=20)),
                ("round_number", models.BigIntegerField(null=True)),
                ("event_number", models.BigIntegerField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["gaming_day", "kind"], name="tables_ledg_gaming__167a80_idx"
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount__gt", 0)), name="entry_moves_money"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("source", models.F("destination")), _negated=True),
                        name="two_accounts",
                    ),
                    models.UniqueConstraint(
                        fields=("table", "event_number"), name="entry_booked_once"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Wager",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="tables.round",
                    ),
                ),
                ("box", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("hand_number", models.PositiveSmallIntegerField()),
                (
                    "sitting",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="tables.sitting",
                    ),
                ),
                ("stake", tables.models.fields.MoneyField()),
                ("first_stake", tables.models.fields.MoneyField()),
                ("free_stake", tables.models.fields.MoneyField()),
                ("outcome", models.CharField(blank=True, max_length=10)),
                ("net", tables.models.fields.MoneyField()),
                ("line", models.CharField(blank=True, max_length=20)),
                ("rounding", tables.models.fields.MoneyField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["stake"], name="tables_wage_stake_65c5bd_idx"),
                    models.Index(fields=["net"], name="tables_wage_net_eefb9d_idx"),
                    models.Index(fields=["kind", "net"], name="tables_wage_kind_cd55df_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("round", "box", "kind", "hand_number"), name="one_wager"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("free_stake__gte", 0),
                            ("stake__gte", 0),
                            models.Q(("free_stake", 0), ("stake", 0), _negated=True),
                        ),
                        name="wager_is_staked",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "net__gte",
                                django.db.models.expressions.CombinedExpression(
                                    models.F("stake"), "*", models.Value(-1)
                                ),
                            )
                        ),
                        name="loses_only_its_stake",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(max_length=80)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("dealer", "Dealer"),
                            ("pit", "Pit"),
                            ("auditor", "Auditor"),
                            ("administrator", "Administrator"),
                            ("agent", "Agent"),
                            ("seat", "Seat"),
                            ("sign", "Table sign"),
                            ("system", "Cutcard"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.table",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.seat",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("is_paired", models.BooleanField(default=False)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("table__isnull", False),
                            ("role__in", ["pit", "auditor", "administrator"]),
                            _connector="OR",
                        ),
                        name="table_token_has_table",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("seat__isnull", False),
                            models.Q(("role", "seat"), _negated=True),
                            _connector="OR",
                        ),
                        name="seat_token_has_seat",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Count",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("gaming_day", models.DateField(db_index=True)),
                ("shift", models.CharField(max_length=20)),
                ("chips", models.JSONField()),
                ("total", tables.models.fields.MoneyField()),
                ("dealer", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opener", "Opener"),
                            ("spot", "Spot count"),
                            ("closer", "Closer"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "opener",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="later_counts",
                        to="tables.count",
                    ),
                ),
                ("is_handover", models.BooleanField(default=False)),
                ("expected", tables.models.fields.MoneyField()),
                ("balances", tables.models.fields.MoneyField()),
                ("round_number", models.BigIntegerField()),
                ("first_round", models.BigIntegerField()),
                ("last_round", models.BigIntegerField()),
                ("note", models.CharField(blank=True, max_length=300)),
                ("cash_in", tables.models.fields.MoneyField(default=0)),
                ("dealt_win", tables.models.fields.MoneyField(default=0)),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "event_number"), name="count_booked_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("total__gte", 0)), name="count_not_negative"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "opener"), ("opener", None)),
                            models.Q(
                                models.Q(("kind", "opener"), _negated=True),
                                ("opener__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="count_in_a_period",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "closer")),
                        fields=("opener",),
                        name="one_closer_an_opener",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("gaming_day", models.DateField(db_index=True)),
                ("shift", models.CharField(max_length=20)),
                ("chips", models.JSONField()),
                ("total", tables.models.fields.MoneyField()),
                ("dealer", models.CharField(max_length=80)),
                ("number", models.BigIntegerField(unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("fill", "Fill"), ("credit", "Credit")], max_length=6
                    ),
                ),
                (
                    "opener",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="slips",
                        to="tables.count",
                    ),
                ),
                ("cashier", models.CharField(max_length=80)),
                ("runner", models.CharField(max_length=80)),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "event_number"), name="slip_booked_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("total__gt", 0)), name="slip_moves_chips"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("cashier", models.F("runner")), _negated=True),
                        name="cashier_not_runner",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SlipVoid",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                (
                    "slip",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="void",
                        to="tables.slip",
                    ),
                ),
                ("witness", models.CharField(max_length=80)),
                ("into_tray", tables.models.fields.MoneyField(default=0)),
                ("reason", models.CharField(max_length=300)),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "event_number"), name="slipvoid_booked_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Drop",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                (
                    "closer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="drops",
                        to="tables.count",
                    ),
                ),
                ("amount", tables.models.fields.MoneyField()),
                ("reason", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "event_number"), name="drop_booked_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("amount__gte", 0)), name="drop_not_negative"
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="staff",
            name="tables",
            field=models.ManyToManyField(
                blank=True,
                help_text="Leave empty for every table.",
                related_name="assigned_staff",
                to="tables.table",
                verbose_name="tables",
            ),
        ),
    ]
