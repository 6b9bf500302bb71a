"""What a file of tables would change."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext_noop as _
from msgspec.structs import asdict, replace

from tables.blackjack.rules.betting import check_chips_can_make
from tables.blackjack.rules.presets import PRESETS
from tables.blackjack.rules.ruleset import rules_for
from tables.core.actor import Actor
from tables.core.refusal import Refusal
from tables.core.sentences import Why
from tables.importing.cells import respelt
from tables.importing.header import Columns
from tables.importing.plan import Plan, blamed_on, check_form, remark
from tables.importing.questions import Questions
from tables.importing.spreadsheet import Row
from tables.importing.words import Vocabulary, WordColumn
from tables.log.appending import log_in_office
from tables.log.events import Imported
from tables.machine.facts import Settings
from tables.models import RuleSet, Table, TermsProposal
from tables.models.table import edge_text
from tables.office.changes import differences
from tables.office.rule_sets.versions import latest_version, save_or_propose
from tables.office.table_forms import LIMITS, DealtTableForm, RatedTableForm, usual_table
from tables.play.store import terms
from tables.play.store.change import changing
from tables.play.store.released_state import settings_of
from tables.play.store.setup import configure, create_table, settings_to_come
from tables.play.store.snapshot import Snapshot
from tables.wording.sentences import amount_text, parse_amount, say
from tables.wording.settings import settings_text

COLUMNS = Columns(
    {
        "code": "table,table code,table number,table no",
        "kind": "type,played with",
        "rule set": "rules",
        "game": "",
        "pit": "",
        "min bet": "min,minimum,minimum bet",
        "max bet": "max,maximum,maximum bet",
        "min side bet": "minimum side bet",
        "max side bet": "maximum side bet",
        "smallest chip": "",
        "boxes": "seats",
        "edge": "house edge,house edge in",
        "pace": "rounds an hour,rounds per hour,hands an hour,hands per hour",
    },
    needed=[
        ("code", "game"),
        ("code", "rule set"),
        ("code", "kind"),
        ("code", "pit"),
        ("code", "min bet"),
        ("code", "max bet"),
    ],
    most_rows=300,
)
#: The columns that are a form's field as they stand.
_FIELDS = {
    **{name.replace("_", " "): name for name in (*LIMITS, "pit", "edge", "pace", "game")},
    "boxes": "box_count",
}
_ONLY_WHEN_CLOSED = ("kind", "box_count", "smallest_chip")
_KINDS = Vocabulary(
    {kind.value: kind.label for kind in Table.Kind},
    {},
    _("“{text}” is not a kind of table: chip, balance or rated. Say which it means."),
)


class PlannedTable(NamedTuple):
    row: int
    code: str
    #: Empty for a new table.
    before: dict[str, Any]
    settings: dict[str, Any]
    #: The id of the preset that is to be saved for it, if any.
    preset: str


class TableImport:
    def __init__(self, plan: Plan, questions: Questions, _columns: list[str]) -> None:
        self.plan, self.steps = plan, list[PlannedTable]()
        self._seen: dict[str, int] = {}
        self._pits: dict[str, str] = {}
        self._kind = WordColumn("kind", _KINDS, questions)
        games = _rule_set_names()
        self._rules = [WordColumn(column, games, questions) for column in ("rule set", "game")]

    def read(self, rows: Iterator[Row]) -> None:
        self.plan.take_each(rows, self._take)

    def _take(self, row: Row) -> None:
        code = row.cells.get("code", "").upper()
        if (first := self._seen.setdefault(code, row.number)) != row.number and code:
            raise Refusal(_("Row {row} is table {code} too."), row=first, code=code)
        table = Table.objects.filter(code=code).first()
        before = settings_to_come(Snapshot(table).state) if table else {}
        settings, preset = self._settings(row, code, table, before)
        waiting = TermsProposal.objects.filter(table=code).values_list("terms", flat=True).first()
        is_proposed = waiting is not None and waiting.items() <= (before | settings).items()
        changed = differences(before | (waiting or {}) if is_proposed else before, settings)
        if is_proposed or _favours_the_player(before, settings, preset):
            sentence = _(
                "{code}: these rules, chips and limits favour the player, so they wait for a "
                "second person to approve them from the alert."
            )
            self.plan.left.append(remark(row, sentence, code=code))
        if not table:
            self.plan.added += 1
            self.plan.additions.append(
                remark(row, "{text}", text=_in_brief(code, settings, preset))
            )
        elif changed or preset:
            if table.is_open and changed and changed["after"].keys() & _ONLY_WHEN_CLOSED:
                raise Refusal(Why.CLOSE_TO_CHANGE)
            self.plan.changed += 1
            self._describe(row, code, changed, preset)
        else:
            self.plan.unchanged += 1
            return
        if table and table.is_retired:
            self.plan.left.append(remark(row, _("{code} stays retired."), code=code))
        self.steps.append(PlannedTable(row.number, code, before, settings, preset))

    def apply(self, by: Actor, summary: Imported) -> None:
        new = {step.preset: _from_preset(step.preset) for step in self.steps if step.preset}
        with transaction.atomic():
            # Tables before the office, which is the order in which a table's own change locks.
            existing = Table.objects.filter(code__in=[step.code for step in self.steps])
            list(existing.select_for_update(no_key=True).order_by("code").values_list("code"))
            log_in_office(by, summary)
            for rule_set in new.values():
                if save_or_propose(by, rule_set) is not rule_set:
                    raise Refusal(_("{name} needs approval. Save it first."), name=rule_set.name)
            for step in self.steps:
                saved = {"rule_set_id": new[step.preset].id} if step.preset else {}
                with blamed_on(step.row):
                    _carry_out(by, step, step.settings | saved)

    def _settings(
        self, row: Row, code: str, table: Table | None, before: dict[str, Any]
    ) -> tuple[dict[str, Any], str]:
        """An empty cell leaves a setting as it is or, for a new table, as it usually is."""
        cells = {name: text for name in row.cells if (text := row.given(name))}
        cells |= {
            name: respelt(text) for name, text in cells.items() if name not in ("pit", "game")
        }
        chip = parse_amount(cells["smallest chip"]) if "smallest chip" in cells else None
        standing = vars(table or usual_table(chip)) | before
        usual_kind = Table.Kind.RATED if "edge" in cells and not table else standing["kind"]
        kind = self._kind.meaning_in(row) or str(usual_kind)
        form_class = RatedTableForm if kind == Table.Kind.RATED else DealtTableForm
        typed = {
            name: field.prepare_value(standing.get(name))
            for name, field in form_class.base_fields.items()
        }
        typed |= {field: cells[column] for column, field in _FIELDS.items() if column in cells}
        typed |= {"code": code, "kind": kind}
        typed["smallest_chip"] = standing["smallest_chip"] if chip is None else chip
        typed["pit"] = self._pits.setdefault(typed["pit"].casefold(), typed["pit"])
        form = form_class(typed, table)
        form.fields.pop("rule_set", None)
        check_form(form)
        settings, preset = form.settings(), ""
        if kind != Table.Kind.RATED:
            rule_set_id, preset = self._rule_set(row, standing["rule_set_id"])
            settings["rule_set_id"] = rule_set_id
        chips = rules_for("classic", {})
        for limit in LIMITS:
            check_chips_can_make(
                replace(chips, smallest_chip=settings["smallest_chip"]),
                settings.get(limit, standing[limit]),
            )
        return settings, preset

    def _rule_set(self, row: Row, standing: int | None) -> tuple[int | None, str]:
        """The row's rule set, or else a preset. A table keeps its version of the one it has."""
        name = self._rules[0].meaning_in(row) or self._rules[1].meaning_in(row)
        if name is None and standing:
            return standing, ""
        if name is None:
            name, *others = set(RuleSet.objects.values_list("name", flat=True)) or {""}
            # Rules that favour the player are never given unasked.
            only = None if others else latest_version(name)
            if not only or terms.wagers_favouring_the_player(only):
                raise Refusal(_("The rule set is missing."))
        if found := latest_version(name):
            is_its_own = RuleSet.objects.filter(id=standing or 0, name=name).exists()
            return standing if is_its_own else found.id, ""
        self.plan.note(_("The rule set {name} is added, with its usual rules."), name=name)
        return standing, next(id_ for id_, preset in PRESETS.items() if preset.name == name)

    def _describe(self, row: Row, code: str, changed: dict[str, Any], preset: str) -> None:
        if changed:
            before, after = map(settings_text, changed.values())
            sentence = _("{code}: from {before} to {after}.")
            self.plan.changes.append(remark(row, sentence, code=code, before=before, after=after))
        if preset:
            sentence = _("{code}: the rule set becomes {name}.")
            self.plan.changes.append(remark(row, sentence, code=code, name=PRESETS[preset].name))


def _rule_set_names() -> Vocabulary:
    """The presets, and then the casino's own rule sets, which win where the two are spelt alike."""
    own = RuleSet.objects.values_list("name", flat=True)
    sentence = _(
        "There is no rule set “{text}”. Say which it means, add it in the office or, for a game "
        "that Cutcard does not deal, put “rated” under “kind”."
    )
    return Vocabulary(
        {name: name for name in (*(preset.name for preset in PRESETS.values()), *own)},
        {preset.name: id_ for id_, preset in PRESETS.items()},
        sentence,
    )


def _favours_the_player(before: dict[str, Any], settings: dict[str, Any], preset: str) -> bool:
    """For the preview: the table's store is what asks for the second person.

    This works out the odds, which takes seconds, so they are stored before anything is locked.
    """
    new = Settings(**asdict(settings_of(Table())) | before | settings)
    rule_set = (
        _from_preset(preset) if preset else RuleSet.objects.filter(id=new.rule_set_id or 0).first()
    )
    if not rule_set or not (preset or differences(before, settings)):
        return False
    gains = terms.players_gains_under(rule_set, new)
    return terms.gives_more(gains, terms.players_gains(Settings(**before)) if before else {})


def _from_preset(id_: str) -> RuleSet:
    preset = PRESETS[id_]
    return RuleSet(name=preset.name, game=preset.game, options=preset.options)


def _in_brief(code: str, settings: dict[str, Any], preset: str) -> str:
    rules = (
        PRESETS[preset].name
        if preset
        else RuleSet.objects.filter(id=settings["rule_set_id"]).first()
    )
    rated = say(
        _("edge {edge}, {pace} an hour"), edge=edge_text(settings["edge"]), pace=settings["pace"]
    )
    parts = (
        code,
        Table.Kind(settings["kind"]).label,
        rules or f"{settings['game']}, {rated}",
        f"{amount_text(settings['min_bet'])}–{amount_text(settings['max_bet'])}",
        settings.get("pit"),
    )
    return " · ".join(str(part) for part in parts if part)


def _carry_out(by: Actor, step: PlannedTable, settings: dict[str, Any]) -> None:
    if not step.before:
        if Table.objects.filter(code=step.code).exists():
            raise Refusal(_("Somebody has just added this table. Try again."))
        create_table(Table(code=step.code, **settings), by)
        return
    with changing(step.code, by) as change:
        if settings_to_come(change.state) != step.before:
            raise Refusal(_("Somebody has just changed this table. Try again."))
        configure(change, **settings)
