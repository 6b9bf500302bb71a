import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Archive",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("after", models.BigIntegerField()),
                ("upto", models.BigIntegerField()),
                ("head", models.CharField(max_length=64)),
                ("file", models.CharField(max_length=80)),
                ("size", models.BigIntegerField()),
                ("manifest_sha256", models.CharField(max_length=64)),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField()),
                ("first_round", models.BigIntegerField()),
                ("last_round", models.BigIntegerField()),
                ("last_ended", models.BigIntegerField()),
                ("kinds", models.JSONField()),
                ("spools", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("changes", models.BigIntegerField(default=0)),
                ("changes_judged", models.BigIntegerField(default=0)),
                ("figures", models.TextField(blank=True)),
                ("flags", models.CharField(blank=True, max_length=40)),
                ("gain", models.FloatField(default=0)),
                ("last_played", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="BalanceSlip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("number", models.BigIntegerField(unique=True)),
                ("amount", tables.models.fields.MoneyField()),
                ("gaming_day", models.DateField(db_index=True)),
                ("shift", models.CharField(max_length=20)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("log", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("event", models.BigIntegerField()),
                ("shoe", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="CaseNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("written_by", models.CharField(max_length=80)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Chip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tag", models.CharField(max_length=16)),
                ("value", models.BigIntegerField()),
                ("is_withdrawn", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="ChipList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("begun_at", models.DateTimeField(auto_now_add=True)),
                ("place", models.IntegerField(null=True, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Consent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "change",
                    models.CharField(
                        choices=[
                            ("drop", "Enter a drop again"),
                            ("slip", "Void a slip"),
                            ("round", "Correct or void a round"),
                            ("seat", "Tie a seat to another player"),
                            ("rating", "Correct a rating at a rated table"),
                        ],
                        max_length=8,
                    ),
                ),
                ("reason", models.CharField(max_length=300)),
                ("given_by", models.CharField(max_length=80)),
                ("expires_at", models.DateTimeField()),
                ("used_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="CreditReceipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("amount", tables.models.fields.MoneyField()),
                ("reason", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Exclusion",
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
                            ("self", "Self-exclusion"),
                            ("house", "Barred by the casino"),
                            ("regulator", "On a regulator's list"),
                            ("other", "Other exclusion"),
                        ],
                        max_length=12,
                    ),
                ),
                ("first_day", models.DateField()),
                ("last_day", models.DateField(null=True)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("other_names", models.JSONField(default=list)),
                ("set_by", models.CharField(max_length=80)),
                ("lift_reason", models.CharField(blank=True, max_length=300)),
                ("lifted_by", models.CharField(blank=True, max_length=80)),
                ("lifted_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="FillCancellation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("reason", models.CharField(max_length=300)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FillIssue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("runner", models.CharField(max_length=80)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FillRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("chips", models.JSONField()),
                ("total", tables.models.fields.MoneyField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Identification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "document",
                    models.CharField(
                        choices=[
                            ("licence", "Driving licence"),
                            ("passport", "Passport"),
                            ("id_card", "Identity card"),
                            ("other", "Another official document"),
                        ],
                        max_length=12,
                    ),
                ),
                ("seen_by", models.CharField(max_length=80)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ImportPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("steps", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="LockedDay",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("locked_by", models.CharField(max_length=80)),
                ("locked_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_by", models.CharField(max_length=80)),
                ("made_at", models.DateTimeField()),
                ("undone_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="OwnSideBet",
            fields=[
                ("id", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("definition", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="PendingImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by", models.JSONField()),
                ("is_accepted", models.BooleanField(default=False)),
                ("worked_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="RatingCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("average_bet", tables.models.fields.MoneyField()),
                ("chips_in", tables.models.fields.MoneyField(default=0)),
                ("chips_out", tables.models.fields.MoneyField(null=True)),
                ("edge", models.PositiveIntegerField()),
                ("pace", models.PositiveSmallIntegerField()),
                ("reason", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ShoeVisit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_count", models.BooleanField()),
                ("figures", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="SightingSeen",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_by", models.CharField(max_length=80)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="SittingWorth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gaming_day", models.DateField(db_index=True)),
                ("mistakes", models.FloatField()),
                ("usual_insurance", models.FloatField()),
                ("raises", models.FloatField()),
                ("presence", models.FloatField()),
                ("seeing", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Tie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("event_number", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.CharField(max_length=80)),
                ("reason", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("set_by", models.CharField(max_length=80)),
                ("since", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_on_a_box",
        ),
        migrations.RemoveConstraint(
            model_name="table",
            name="up_to_seven_boxes",
        ),
        migrations.RemoveConstraint(
            model_name="token",
            name="table_token_has_table",
        ),
        migrations.AddField(
            model_name="alert",
            name="is_logged",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="alert",
            name="link",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="casino",
            name="assesses_play",
            field=models.BooleanField(default=False, verbose_name="assess players' play"),
        ),
        migrations.AddField(
            model_name="casino",
            name="blind_counts",
            field=models.BooleanField(default=True, verbose_name="counts are blind"),
        ),
        migrations.AddField(
            model_name="casino",
            name="cage_signs",
            field=models.BooleanField(
                default=True, verbose_name="the cage signs for fills and credits"
            ),
        ),
        migrations.AddField(
            model_name="casino",
            name="cash_near_percent",
            field=models.PositiveSmallIntegerField(default=90, verbose_name="flag cash from, in %"),
        ),
        migrations.AddField(
            model_name="casino",
            name="count_room",
            field=models.BooleanField(default=True, verbose_name="somebody else enters the drop"),
        ),
        migrations.AddField(
            model_name="casino",
            name="former_hours",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="count",
            name="is_rated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="count",
            name="paper_in",
            field=tables.models.fields.MoneyField(default=0),
        ),
        migrations.AddField(
            model_name="count",
            name="signer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="drop",
            name="paper",
            field=tables.models.fields.MoneyField(default=0),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="paper_kind",
            field=models.CharField(
                blank=True,
                choices=[("loan", "Loan"), ("front_money", "Front money"), ("coupon", "Coupon")],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="paper_number",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="reverses",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pairingcode",
            name="seed",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="player",
            name="born",
            field=models.DateField(blank=True, null=True, verbose_name="birth date"),
        ),
        migrations.AddField(
            model_name="player",
            name="card_key",
            field=models.CharField(db_index=True, default="", max_length=240),
        ),
        migrations.AddField(
            model_name="player",
            name="description",
            field=models.CharField(blank=True, max_length=200, verbose_name="description"),
        ),
        migrations.AddField(
            model_name="player",
            name="latin_words",
            field=models.CharField(default="", max_length=240),
        ),
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="merged",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="name_key",
            field=models.CharField(db_index=True, default="", max_length=240),
        ),
        migrations.AddField(
            model_name="slip",
            name="signer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="edge",
            field=models.PositiveIntegerField(default=0, verbose_name="house edge"),
        ),
        migrations.AddField(
            model_name="table",
            name="game",
            field=models.CharField(blank=True, max_length=40, verbose_name="game"),
        ),
        migrations.AddField(
            model_name="table",
            name="is_retired",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="pace",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="rounds an hour"),
        ),
        migrations.AddField(
            model_name="table",
            name="pit",
            field=models.CharField(
                blank=True,
                help_text="A group of tables, by which the dashboard and reports filter.",
                max_length=30,
                verbose_name="pit",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="seats_decide",
            field=models.BooleanField(
                default=False,
                help_text="At a chip table, a player's tap on the seat's screen is the decision.",
                verbose_name="seats may decide",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="stands_by_itself",
            field=models.BooleanField(
                default=False,
                help_text="At a chip table, on hard 17 or more. The dealer keys nothing for them.",
                verbose_name="hands stand by themselves",
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="grants",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="token",
            name="only_tables",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="alert",
            name="kind",
            field=models.CharField(
                choices=[
                    ("impossible_card", "Impossible card"),
                    ("approval", "Approval waiting"),
                    ("call", "Dealer's call"),
                    ("hole_card", "Hole card shown"),
                    ("bet_moved", "Bet changed in play"),
                    ("mispay", "Mispay"),
                    ("strange_chip", "Unknown or withdrawn chip"),
                    ("excluded", "Excluded player"),
                    ("identify", "Identification"),
                    ("fill", "Fill on its way"),
                    ("second_person", "Second person wanted"),
                    ("verify_failed", "Records do not verify"),
                    ("low_disk", "Disk nearly full"),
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
        migrations.AlterField(
            model_name="ledgerentry",
            name="destination",
            field=models.CharField(
                choices=[
                    ("cash", "Player's cash"),
                    ("paper", "Player's paper"),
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
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("buy_in", "Buy-in"),
                    ("reversal", "Buy-in reversed"),
                    ("cash_out", "Cash-out"),
                    ("tip", "Tip"),
                    ("to_cage", "Sent to the cage"),
                    ("move", "Moved between tables"),
                    ("play", "Stake or payment"),
                    ("correction", "Correction"),
                    ("repayment", "Repayment"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="source",
            field=models.CharField(
                choices=[
                    ("cash", "Player's cash"),
                    ("paper", "Player's paper"),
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
        migrations.AlterField(
            model_name="pairingcode",
            name="role",
            field=models.CharField(
                choices=[
                    ("dealer", "Dealer"),
                    ("pit", "Pit"),
                    ("cage", "Cage"),
                    ("count_room", "Count room"),
                    ("surveillance", "Surveillance"),
                    ("auditor", "Auditor"),
                    ("administrator", "Administrator"),
                    ("agent", "Agent"),
                    ("seat", "Seat"),
                    ("sign", "Table sign"),
                    ("program", "Another system"),
                    ("system", "Cutcard"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="staff",
            name="role",
            field=models.CharField(
                choices=[
                    ("dealer", "Dealer"),
                    ("pit", "Pit"),
                    ("cage", "Cage"),
                    ("count_room", "Count room"),
                    ("surveillance", "Surveillance"),
                    ("auditor", "Auditor"),
                    ("administrator", "Administrator"),
                ],
                max_length=16,
                verbose_name="role",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[("chip", "Chips"), ("credit", "Credit"), ("rated", "Rated")],
                default="chip",
                max_length=8,
                verbose_name="played with",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="rule_set",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="tables.ruleset",
                verbose_name="rule set",
            ),
        ),
        migrations.AlterField(
            model_name="token",
            name="role",
            field=models.CharField(
                choices=[
                    ("dealer", "Dealer"),
                    ("pit", "Pit"),
                    ("cage", "Cage"),
                    ("count_room", "Count room"),
                    ("surveillance", "Surveillance"),
                    ("auditor", "Auditor"),
                    ("administrator", "Administrator"),
                    ("agent", "Agent"),
                    ("seat", "Seat"),
                    ("sign", "Table sign"),
                    ("program", "Another system"),
                    ("system", "Cutcard"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="alert",
            index=models.Index(
                condition=models.Q(("is_logged", False)), fields=["id"], name="alert_to_log"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(
                condition=models.Q(("source", "paper")), fields=["paper_number"], name="papers"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reverses", None), _negated=True),
                fields=("table", "reverses"),
                name="reversed_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("box__range", (1, 16))), name="seat_on_a_box"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("box_count__range", (1, 7)),
                    models.Q(("box_count__range", (1, 16)), ("kind", "rated")),
                    _connector="OR",
                ),
                name="up_to_seven_boxes",
                violation_error_message="A table has 1 to 7 boxes.",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "rated"), ("rule_set", None)),
                    models.Q(
                        models.Q(("kind", "rated"), _negated=True), ("rule_set__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="dealt_by_a_rule_set",
            ),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("table__isnull", False),
                    ("role__in", ["pit", "auditor", "administrator", "surveillance", "program"]),
                    _connector="OR",
                ),
                name="table_token_has_table",
            ),
        ),
        migrations.AddField(
            model_name="archive",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="assessment",
            name="player",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="assessment",
            name="sitting",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.sitting",
            ),
        ),
        migrations.AddField(
            model_name="balanceslip",
            name="sitting",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="balance_slip",
                to="tables.sitting",
            ),
        ),
        migrations.AddField(
            model_name="balanceslip",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="casenote",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="casenote",
            name="sitting",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.sitting",
            ),
        ),
        migrations.AddField(
            model_name="chip",
            name="listed_in",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tables.chiplist",
            ),
        ),
        migrations.AddField(
            model_name="consent",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.table"
            ),
        ),
        migrations.AddField(
            model_name="creditreceipt",
            name="slip",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="receipt",
                to="tables.slip",
            ),
        ),
        migrations.AddField(
            model_name="creditreceipt",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="exclusion",
            name="cleared",
            field=models.ManyToManyField(related_name="cleared_of", to="tables.player"),
        ),
        migrations.AddField(
            model_name="exclusion",
            name="lift_asked_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="exclusion",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="exclusions",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="fillcancellation",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="fillissue",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="fillrequest",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="fillissue",
            name="request",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="issue",
                to="tables.fillrequest",
            ),
        ),
        migrations.AddField(
            model_name="fillcancellation",
            name="request",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cancellation",
                to="tables.fillrequest",
            ),
        ),
        migrations.AddField(
            model_name="slip",
            name="request",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="slip",
                to="tables.fillrequest",
            ),
        ),
        migrations.AddField(
            model_name="identification",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="identifications",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="consent",
            name="day",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="consents",
                to="tables.lockedday",
            ),
        ),
        migrations.AddField(
            model_name="merge",
            name="into",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.player"
            ),
        ),
        migrations.AddField(
            model_name="merge",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.player"
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="staff",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="notices",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="importpart",
            name="pending",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parts",
                to="tables.pendingimport",
            ),
        ),
        migrations.AddField(
            model_name="ratingcard",
            name="sitting",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rating_cards",
                to="tables.sitting",
            ),
        ),
        migrations.AddField(
            model_name="ratingcard",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="shoevisit",
            name="assessment",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visits",
                to="tables.assessment",
            ),
        ),
        migrations.AddField(
            model_name="shoevisit",
            name="shoe",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.shoe"
            ),
        ),
        migrations.AddField(
            model_name="sightingseen",
            name="sitting",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sighting_seen",
                to="tables.sitting",
            ),
        ),
        migrations.AddField(
            model_name="sittingworth",
            name="sitting",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.sitting"
            ),
        ),
        migrations.AddField(
            model_name="sittingworth",
            name="visit",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tables.shoevisit"
            ),
        ),
        migrations.AddField(
            model_name="tie",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.player"
            ),
        ),
        migrations.AddField(
            model_name="tie",
            name="sitting",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="ties",
                to="tables.sitting",
            ),
        ),
        migrations.AddField(
            model_name="tie",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="tie",
            name="was",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="watch",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="archive",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="archive_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="archive",
            constraint=models.UniqueConstraint(fields=("table", "upto"), name="archived_once"),
        ),
        migrations.AddIndex(
            model_name="assessment",
            index=models.Index(
                condition=models.Q(("flags", ""), _negated=True),
                fields=["id"],
                name="assessment_found",
            ),
        ),
        migrations.AddIndex(
            model_name="assessment",
            index=models.Index(
                condition=models.Q(("changes__gt", models.F("changes_judged"))),
                fields=["id"],
                name="assessment_out_of_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="balanceslip",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="balanceslip_booked_once"
            ),
        ),
        migrations.AddIndex(
            model_name="chip",
            index=models.Index(fields=["tag"], name="tables_chip_tag_f1395a_idx"),
        ),
        migrations.AddConstraint(
            model_name="creditreceipt",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="creditreceipt_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="fillrequest",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="fillrequest_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="fillissue",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="fillissue_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="fillcancellation",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="fillcancellation_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="merge",
            constraint=models.UniqueConstraint(
                condition=models.Q(("undone_at", None)), fields=("player",), name="merged_into_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingcard",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="ratingcard_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingcard",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("average_bet__gt", 0),
                    ("chips_in__gte", 0),
                    models.Q(("chips_out__lt", 0), _negated=True),
                ),
                name="rating_not_negative",
            ),
        ),
        migrations.AddConstraint(
            model_name="tie",
            constraint=models.UniqueConstraint(
                fields=("table", "event_number"), name="tie_booked_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="watch",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("player",), name="watched_once"
            ),
        ),
    ]
