"""The `cutcard` commands. Those that can keep to one table do, so that the whole run is short."""

from tests.benchmarks.everything.scenes.office import new_players
from tests.benchmarks.everything.stage import CHIP
from tests.benchmarks.everything.steps import Arrange, Cutcard, Scene


def _write_players(stage):
    (stage.fill_in("<scratch>") / "players.csv").write_text(new_players(stage))


_SCENES = [
    [Cutcard("serve --port 0", says="is serving")],
    [Cutcard("runserver --noreload 127.0.0.1:0", says="Listening on")],
    [Cutcard("migrate")],
    [Cutcard("add_administrator owner", typed="felt and chalk")],
    [Arrange(_write_players), Cutcard("import players <scratch>/players.csv")],
    [Cutcard("report win")],
    [
        Cutcard("export --table T1 --output <scratch>/rounds.jsonl"),
        Cutcard("settle <scratch>/rounds.jsonl"),
        Cutcard("assess <scratch>/rounds.jsonl"),
    ],
    [Cutcard("seal")],
    [Cutcard("clock")],
    [Cutcard("verify --table T1")],
    [Cutcard("verify --table office")],
    [
        Cutcard("seal --public-key", prints_to="key.pem"),
        Cutcard("bundle <scratch>/bundle.zip --table T1"),
        Cutcard("check-bundle <scratch>/bundle.zip --public-key <scratch>/key.pem"),
    ],
    [
        Cutcard("backup <scratch>/backup.zip"),
        Cutcard("restore <scratch>/backup.zip", CUTCARD_DATA_DIR="<scratch>/restored"),
    ],
    [Cutcard("inspection <scratch>/inspection.zip --from today")],
    [Cutcard("archive")],
    [Cutcard("odds --game free_bet")],
    [Cutcard("decode --protocol barcode -", typed="AS\r")],
    [Cutcard("ports")],
    [Cutcard("demo --port 0 --robots 0 --tables 3", says="demo is ready")],
]
SCENES = [Scene(CHIP, steps) for steps in _SCENES]
