import secrets
from typing import Any

from django.db import migrations, models
from django.db.migrations.operations.base import Operation
from django.utils import timezone

from tables.models.alert import alert_kinds
from tables.models.clock import trusted_now
from tables.models.fields import CompressedTextField, MessageField, MoneyField

STATUSES = [("waiting", "Waiting"), ("running", "Running"), ("done", "Ready"), ("failed", "Failed")]


def unindexed(to: str, **options: Any) -> Any:
    return models.ForeignKey(to, models.PROTECT, db_index=False, **options)


def _count(label: str, default: int) -> Any:
    return models.PositiveSmallIntegerField(label, default=default)


def _with_places(
    model: str, constraint: str, fields: tuple[str, ...], condition: models.Q | None = None
) -> list[Operation]:
    unique = models.UniqueConstraint(fields=fields, condition=condition, name=constraint)
    return [
        migrations.RemoveConstraint(model, constraint),
        migrations.AddField(model, "place", models.PositiveSmallIntegerField(default=1)),
        migrations.AddConstraint(model, unique),
    ]


def _summaries() -> list[Operation]:
    def of_a_day() -> list[tuple[str, Any]]:
        options: dict[str, Any] = {"auto_created": True, "serialize": False, "verbose_name": "ID"}
        return [
            ("id", models.BigAutoField(primary_key=True, **options)),
            ("table", unindexed("tables.table", related_name="+")),
            ("gaming_day", models.DateField()),
        ]

    def summed() -> list[tuple[str, Any]]:
        amounts = ("main_win", "main_theory", "side_win", "side_theory", "mistakes")
        return [
            *of_a_day(),
            ("shift", models.CharField(max_length=20)),
            ("game", models.CharField(max_length=60)),
            ("pit", models.CharField(max_length=30, blank=True)),
            ("is_made_up", models.BooleanField(default=False)),
            ("hands", models.PositiveIntegerField(default=0)),
            ("unassessed_hands", models.PositiveIntegerField(default=0)),
            *((name, MoneyField(default=0)) for name in (*amounts, "rated_theory", "rated_win")),
        ]

    by_day = ["gaming_day", "table"]
    is_stale = models.Q(changes__gt=models.F("changes_summed"))
    return [
        migrations.CreateModel(
            "ShiftSummary",
            [
                *summed(),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("is_rated", models.BooleanField(default=False)),
                ("is_counted", models.BooleanField(default=True)),
                ("drop", MoneyField(default=0)),
                ("tray_variance", MoneyField(default=0)),
                ("exposure", models.JSONField(null=True)),
            ],
            {"indexes": [models.Index(fields=by_day, name="shifts_of_a_day")]},
        ),
        migrations.CreateModel(
            "SittingSummary",
            [
                *summed(),
                ("sitting", unindexed("tables.sitting", null=True, related_name="+")),
                ("made_up_name", models.CharField(max_length=80, blank=True)),
            ],
            {"indexes": [models.Index(fields=by_day, name="sittings_of_a_day")]},
        ),
        migrations.CreateModel(
            "SummaryBookmark",
            [
                *of_a_day(),
                ("summary", models.CharField(max_length=12)),
                ("event", models.BigIntegerField()),
                ("round", models.BigIntegerField()),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=["summary", "table"], name="followed_once")
                ]
            },
        ),
        migrations.CreateModel(
            "SummedDay",
            [
                *of_a_day(),
                ("summary", models.CharField(max_length=12)),
                ("changes", models.BigIntegerField(default=0)),
                ("changes_summed", models.BigIntegerField(default=0)),
                ("summed_at", models.DateTimeField(null=True)),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=["summary", *by_day], name="summed_once")
                ],
                "indexes": [
                    models.Index(
                        fields=["summary", "gaming_day"], condition=is_stale, name="stale_day"
                    )
                ],
            },
        ),
    ]


def _table_hours() -> Operation:
    counts = (
        *("open_seconds", "full_seconds", "box_seconds", "player_seconds", "rounds", "boxes"),
        *("bets_at_minimum", "bets_to_double", "bets_to_fivefold", "bets_higher"),
    )
    id_: Any = models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )
    return migrations.CreateModel(
        "TableHour",
        [
            ("id", id_),
            ("table", unindexed("tables.table", related_name="+")),
            ("gaming_day", models.DateField()),
            ("hour", models.PositiveSmallIntegerField()),
            ("game", models.CharField(max_length=60)),
            ("min_bet", MoneyField()),
            ("seats", models.PositiveSmallIntegerField()),
            ("is_rated", models.BooleanField(default=False)),
            ("is_made_up", models.BooleanField(default=False)),
            *((name, models.PositiveIntegerField(default=0)) for name in counts),
            ("staked", MoneyField(default=0)),
            ("theoretical_win", MoneyField(default=0)),
            ("pace", models.JSONField(default=dict)),
        ],
        {"indexes": [models.Index(fields=["gaming_day", "table"], name="hours_of_a_day")]},
    )


def _stints() -> Operation:
    options: dict[str, Any] = {"auto_created": True, "serialize": False, "verbose_name": "ID"}
    one_dealer = models.UniqueConstraint(
        fields=("table",), condition=models.Q(ended_at=None), name="one_dealer_a_table"
    )
    return migrations.CreateModel(
        "Stint",
        [
            ("id", models.BigAutoField(primary_key=True, **options)),
            ("table", unindexed("tables.table", related_name="+")),
            ("dealer", unindexed("tables.staff", related_name="+")),
            ("began_at", models.DateTimeField()),
            ("ended_at", models.DateTimeField(null=True, db_index=True)),
            ("on_since", models.DateTimeField()),
        ],
        {
            "constraints": [one_dealer],
            "indexes": [models.Index(fields=["dealer", "ended_at"], name="stints_of_a_dealer")],
        },
    )


def _incidents() -> list[Operation]:
    def id_() -> tuple[str, Any]:
        options: dict[str, Any] = {"auto_created": True, "serialize": False, "verbose_name": "ID"}
        return "id", models.BigAutoField(primary_key=True, **options)

    def link(to: str, related_name: str = "+", **options: Any) -> Any:
        return models.ForeignKey(to, models.PROTECT, related_name=related_name, **options)

    def booking(name: str, fields: list[tuple[str, Any]], *checks: Any) -> Operation:
        once = models.UniqueConstraint(
            fields=("table", "event_number"), name=f"{name.lower()}_booked_once"
        )
        booked: list[tuple[str, Any]] = [
            id_(),
            ("table", unindexed("tables.table", related_name="+")),
            ("event_number", models.BigIntegerField()),
            ("at", models.DateTimeField()),
            ("supervisor", models.CharField(max_length=80)),
        ]
        return migrations.CreateModel(name, booked + fields, {"constraints": [once, *checks]})

    kinds = [("conversation", "Conversation"), ("dispute", "Dispute"), ("handover", "Handover")]
    has_a_table = models.Q(round_number=None) | models.Q(table__isnull=False)
    return [
        migrations.CreateModel(
            "Incident",
            [
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=12, choices=kinds)),
                ("player", link("tables.player", "incidents", null=True)),
                ("table", link("tables.table", null=True)),
                ("round_number", models.BigIntegerField(null=True)),
                ("alert_message", MessageField(null=True)),
                ("opened_at", models.DateTimeField()),
                ("opened_by", models.CharField(max_length=80)),
                ("gaming_day", models.DateField(db_index=True)),
                ("shift", models.CharField(max_length=20)),
                ("outcome", models.CharField(max_length=300, blank=True)),
                ("follow_up_on", models.DateField(null=True, db_index=True)),
            ],
            {
                "constraints": [
                    models.CheckConstraint(condition=has_a_table, name="round_has_a_table")
                ],
                "indexes": [
                    models.Index(
                        fields=["number"], condition=models.Q(outcome=""), name="incident_open"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            "IncidentNote",
            [
                id_(),
                ("incident", link("tables.incident", "notes")),
                ("form_id", models.UUIDField(unique=True)),
                ("at", models.DateTimeField()),
                ("author", link("tables.staff", null=True)),
                ("written_by", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("camera", models.CharField(max_length=120, blank=True)),
                ("player", link("tables.player", null=True)),
                ("outcome", models.CharField(max_length=300, blank=True)),
                ("follow_up_on", models.DateField(null=True)),
                ("ends_follow_up", models.BooleanField(default=False)),
            ],
            {"ordering": ["id"]},
        ),
        migrations.CreateModel(
            "Explanation",
            [
                id_(),
                ("month", models.DateField()),
                ("game", models.CharField(max_length=60)),
                ("text", models.TextField()),
                ("figures", models.JSONField()),
                ("at", models.DateTimeField()),
                ("author", link("tables.staff", null=True)),
                ("written_by", models.CharField(max_length=80)),
            ],
            {"ordering": ["id"]},
        ),
        booking(
            "Goodwill",
            [
                ("witness", models.CharField(max_length=80)),
                ("incident", link("tables.incident", "payments")),
                ("amount", MoneyField()),
                ("opener", link("tables.count", "goodwill")),
                ("gaming_day", models.DateField(db_index=True)),
                ("shift", models.CharField(max_length=20)),
            ],
            models.CheckConstraint(condition=~models.Q(amount=0), name="goodwill_moves_chips"),
        ),
        booking(
            "GoodwillVoid",
            [
                ("witness", models.CharField(max_length=80)),
                (
                    "goodwill",
                    models.OneToOneField("tables.goodwill", models.PROTECT, related_name="void"),
                ),
                ("incident", link("tables.incident")),
                ("into_tray", MoneyField(default=0)),
            ],
        ),
        booking("TrayLook", [("opener", link("tables.count", "looks")), ("total", MoneyField())]),
        booking(
            "RatedStretch",
            [
                ("opener", link("tables.count", "stretches")),
                *(
                    (name, models.OneToOneField("tables.count", models.PROTECT, related_name=back))
                    for name, back in (
                        ("began_with", "stretch_begun"),
                        ("ended_with", "stretch_ended"),
                    )
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("gaming_day", models.DateField(db_index=True)),
                ("shift", models.CharField(max_length=20)),
                ("win", MoneyField()),
                ("witness", models.CharField(max_length=80)),
                ("reason", models.CharField(max_length=300)),
            ],
            models.CheckConstraint(
                condition=models.Q(ended_at__gte=models.F("began_at")),
                name="stretch_ends_after_it_begins",
            ),
        ),
    ]


def _add_the_managers_role() -> list[Operation]:
    staff = [
        ("dealer", "Dealer"),
        ("pit", "Pit"),
        ("cage", "Cage"),
        ("count_room", "Count room"),
        ("surveillance", "Surveillance"),
        ("manager", "Manager"),
        ("auditor", "Auditor"),
        ("administrator", "Administrator"),
    ]
    every = [
        *staff,
        ("agent", "Agent"),
        ("seat", "Seat"),
        ("sign", "Table sign"),
        ("program", "Another system"),
        ("system", "Cutcard"),
    ]
    house_wide = ["pit", "auditor", "administrator", "surveillance", "program", "manager"]
    has_table = models.Q(table__isnull=False) | models.Q(role__in=house_wide)
    return [
        migrations.AlterField(
            "staff", "role", models.CharField("role", max_length=16, choices=staff)
        ),
        migrations.AlterField(
            "pairingcode", "role", models.CharField(max_length=16, choices=every)
        ),
        migrations.AlterField("token", "role", models.CharField(max_length=16, choices=every)),
        migrations.RemoveConstraint("token", "table_token_has_table"),
        migrations.AddConstraint(
            "token", models.CheckConstraint(condition=has_table, name="table_token_has_table")
        ),
    ]


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_upgrade_released_data")]

    operations = [
        migrations.CreateModel(
            "Receipt",
            [
                ("key", models.BigAutoField(primary_key=True, serialize=False)),
                ("number", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            "Pack",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("after", models.BigIntegerField()),
                ("upto", models.BigIntegerField()),
                ("head", models.CharField(max_length=64)),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField()),
                ("first_round", models.BigIntegerField()),
                ("last_round", models.BigIntegerField()),
                ("kinds", models.JSONField()),
                ("after_hash", models.CharField(max_length=64)),
                ("table", unindexed("tables.table", related_name="+")),
                ("lines", models.BinaryField()),
            ],
            {
                "indexes": [
                    models.Index(
                        fields=["table", "last_round", "first_round"],
                        name="tables_pack_table_i_26b52e_idx",
                    ),
                    models.Index(fields=["until", "since"], name="tables_pack_until_ed2108_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "upto", "after"), name="packed_once")
                ],
            },
        ),
        migrations.CreateModel(
            "TermsProposal",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.OneToOneField("tables.table", models.PROTECT, related_name="+")),
                ("terms", models.JSONField()),
                (
                    "asked_by",
                    models.ForeignKey("tables.staff", models.PROTECT, null=True, related_name="+"),
                ),
                ("asked_as", models.CharField(max_length=80)),
                ("asked_at", models.DateTimeField(default=timezone.now)),
            ],
        ),
        migrations.AddField(
            "table",
            "large_bet_minimums",
            models.PositiveSmallIntegerField(
                "large bet, in minimums",
                default=20,
                help_text="Above it, changing a decision after its card takes a supervisor.",
            ),
        ),
        migrations.RenameField("round", "record", "record_text"),
        migrations.AddField("round", "record", CompressedTextField(default="")),
        migrations.RenameField("shoevisit", "figures", "figures_text"),
        migrations.AddField("shoevisit", "figures", CompressedTextField(default="")),
        migrations.AlterField("round", "dealer", unindexed("tables.staff", null=True)),
        migrations.AlterField("round", "rule_set", unindexed("tables.ruleset")),
        migrations.AlterField("round", "table", unindexed("tables.table", related_name="rounds")),
        migrations.AlterField("shoe", "table", unindexed("tables.table", related_name="shoes")),
        migrations.AlterField("ledgerentry", "table", unindexed("tables.table")),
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
        migrations.AlterField("job", "fault", MessageField(null=True)),
        migrations.AddField(
            "importpart",
            "job",
            models.ForeignKey("tables.job", models.CASCADE, related_name="parts", null=True),
        ),
        migrations.CreateModel(
            "Clock",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("trusted_at", models.DateTimeField()),
                ("seconds_ahead", models.FloatField(default=0)),
                ("confirmations", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            "SavedCursor",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32, db_index=True)),
                ("text", CompressedTextField()),
                ("owner", models.CharField(max_length=40, db_index=True)),
                ("saved_at", models.DateTimeField(default=trusted_now)),
            ],
        ),
        migrations.AlterField("job", "asked_at", models.DateTimeField(default=trusted_now)),
        migrations.AlterField(
            "alert", "kind", models.CharField(max_length=16, choices=alert_kinds)
        ),
        *_add_the_managers_role(),
        migrations.RenameField("alert", "text", "message"),
        migrations.AlterField("alert", "message", MessageField()),
        migrations.RenameField("notice", "text", "message"),
        migrations.AlterField("notice", "message", MessageField()),
        migrations.AddField("ledgerentry", "replaces", models.BigIntegerField(null=True)),
        migrations.AddIndex(
            "ledgerentry",
            models.Index(
                fields=["table", "replaces"],
                condition=models.Q(replaces__isnull=False),
                name="rebooked",
            ),
        ),
        *(
            migrations.AddField(model, "happened_at", models.DateTimeField(null=True))
            for model in ("count", "ledgerentry", "slip", "ratingcard")
        ),
        migrations.AddField("ratingcard", "came_at", models.DateTimeField(null=True)),
        *(
            migrations.AddField(model, "counted_in", models.BigIntegerField(null=True))
            for model in ("ledgerentry", "slip")
        ),
        migrations.AddField(
            "slip", "serial", models.CharField(max_length=32, blank=True, default="")
        ),
        migrations.AddIndex("slip", models.Index(fields=["serial"], name="slip_serials")),
        migrations.AddIndex(
            "ledgerentry",
            models.Index(
                fields=["table", "counted_in"],
                condition=models.Q(counted_in__isnull=False),
                name="entered_late",
            ),
        ),
        migrations.AlterField(
            "consent",
            "change",
            models.CharField(
                choices=[
                    ("drop", "Enter a drop again"),
                    ("slip", "Void a slip"),
                    ("round", "Correct or void a round"),
                    ("seat", "Tie a seat to another player"),
                    ("rating", "Correct a rating at a rated table"),
                    ("buy_in", "Mend a buy-in at a rated table"),
                    ("goodwill", "Void a goodwill payment"),
                    ("late", "Enter a paper form"),
                ],
                max_length=8,
            ),
        ),
        *_incidents(),
        _stints(),
        migrations.AddField("casino", "takes_loan", models.BooleanField("loans", default=False)),
        migrations.AddField(
            "casino", "takes_front_money", models.BooleanField("front money", default=True)
        ),
        migrations.AddField("casino", "takes_coupon", models.BooleanField("coupons", default=True)),
        migrations.AddField("player", "moved_from", MessageField(editable=False, null=True)),
        migrations.AddField(
            "player", "language", models.CharField(max_length=35, db_default="", default="")
        ),
        migrations.AddField(
            "sitting", "language", models.CharField(max_length=35, db_default="", default="")
        ),
        migrations.RemoveField("player", "is_excluded"),
        migrations.RemoveField("player", "latin_words"),
        migrations.AddField(
            "player",
            "other_names",
            models.JSONField(blank=True, default=list, verbose_name="other names"),
        ),
        migrations.CreateModel(
            "NameKey",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=24)),
                (
                    "player",
                    models.ForeignKey(
                        "tables.player",
                        models.DO_NOTHING,
                        db_constraint=False,
                        db_index=False,
                        related_name="+",
                    ),
                ),
            ],
            {"constraints": [models.UniqueConstraint(fields=("key", "player"), name="keyed_once")]},
        ),
        migrations.AddField(
            "casino",
            "salt",
            models.CharField(default=secrets.token_hex, editable=False, max_length=64),
        ),
        _table_hours(),
        migrations.AddField("casino", "full_table_minutes", _count("suggest a table after", 0)),
        *_summaries(),
        migrations.AddField("casino", "large_swing", MoneyField("alert on a swing of", default=0)),
        migrations.CreateModel(
            "SwingMark",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gaming_day", models.DateField()),
                ("subject", models.CharField(max_length=32)),
                ("line", MoneyField()),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(
                        fields=("gaming_day", "subject"), name="one_mark_a_swing"
                    )
                ]
            },
        ),
        migrations.AddField("chiplist", "digest", models.CharField(default="", max_length=64)),
        migrations.AddField(
            "table", "is_switched", models.BooleanField("rated play", default=False, editable=False)
        ),
        migrations.AddField(
            "table",
            "max_is_for_each_bet",
            models.BooleanField(
                "maximum is for each bet",
                default=False,
                help_text="Otherwise it is for a box's bet and those behind it together.",
            ),
        ),
        *(
            migrations.AddField("casino", name, field)
            for name, field in {
                "break_after_minutes": _count("a break is due after, in minutes", 0),
                "break_minutes": _count("a break lasts, in minutes", 15),
                "dealer_break_after_minutes": _count(
                    "a dealer's break is due after, in minutes", 0
                ),
                "dealer_break_minutes": _count("a dealer's break is at least, in minutes", 10),
                "most_hours_a_day": _count("most hours in 24", 0),
                "most_hours_a_week": _count("most hours in 7 days", 0),
                "cash_cap": MoneyField("most cash bought in a day", default=0),
                "watches_for_harm": models.BooleanField("watch for signs of harm", default=False),
                "explain_hold_points": _count(
                    "explain a month's hold that is out by, in points", 0
                ),
                "table_hour_cost": MoneyField("cost of a table-hour", default=0),
                "occupancy_wanted": models.JSONField("occupancy wanted", default=list),
                "is_card_only": models.BooleanField("play by card only", default=False),
                "loosening_hours": _count("loosening a limit waits, in hours", 24),
                "help_message": models.CharField("help message", max_length=300, blank=True),
                "help_translations": models.JSONField(
                    "help message's translations", default=dict, blank=True
                ),
            }.items()
        ),
        migrations.AddIndex(
            "sitting",
            models.Index(
                fields=["ended_at"], condition=models.Q(ended_at__isnull=False), name="sitting_left"
            ),
        ),
        migrations.AddIndex(
            "sitting",
            models.Index(
                fields=["table", "ended_at"],
                condition=models.Q(ended_at__isnull=False),
                name="sitting_left_a_table",
            ),
        ),
        migrations.AlterField(
            "table",
            "kind",
            models.CharField(
                "played with",
                max_length=8,
                choices=[("chip", "Chips"), ("credit", "Balance"), ("rated", "Rated")],
                default="chip",
            ),
        ),
        migrations.AlterField(
            "table",
            "decision_seconds",
            models.PositiveSmallIntegerField(
                "seconds to decide",
                default=0,
                help_text="At a balance table, a hand stands after this long. 0 waits for ever.",
            ),
        ),
        migrations.AddField("sitting", "starts_ahead", models.BigIntegerField(default=0)),
        migrations.AddField("sitting", "losses", models.JSONField(default=dict)),
        migrations.AddField("sitting", "ends_ahead", models.BigIntegerField(default=0)),
        migrations.CreateModel(
            "PlayerLimit",
            [
                (
                    "id",
                    models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False),
                ),
                (
                    "player",
                    models.ForeignKey("tables.player", models.PROTECT, related_name="limits"),
                ),
                ("kind", models.CharField(max_length=16)),
                ("amount", models.BigIntegerField(null=True)),
                ("set_by", models.CharField(max_length=80)),
                ("set_at", models.DateTimeField()),
                ("starts_at", models.DateTimeField()),
                ("withdrawn_at", models.DateTimeField(null=True)),
            ],
            {
                "constraints": [
                    models.CheckConstraint(
                        condition=~models.Q(amount__lte=0), name="limit_above_zero"
                    )
                ]
            },
        ),
        migrations.AddField("sittingworth", "played_by_others", models.FloatField(default=0)),
        migrations.AddField("sittingworth", "played_blind_by_others", models.FloatField(default=0)),
        migrations.AddField("shoevisit", "priced_as_seer", models.BooleanField(null=True)),
        migrations.AddIndex(
            "shoevisit",
            models.Index(
                fields=["priced_as_seer", "assessment"],
                condition=models.Q(priced_as_seer__isnull=False),
                name="visit_with_bets_behind",
            ),
        ),
        *_with_places("freebetmarker", "one_marker_a_reason", ("hand", "place", "reason")),
        *_with_places("wager", "one_wager", ("round", "box", "place", "kind", "hand_number")),
        *_with_places(
            "sitting", "one_sitting_a_seat", ("table", "seat", "place"), models.Q(ended_at=None)
        ),
    ]
