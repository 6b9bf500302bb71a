"""What each release stored must open whole in every later one.

Each archive here is a data folder, made by `python -m tests.releases.make VERSION` and never
made again. Its signing key is left out: only the public key is needed to check its seals.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.running_casino import RunningCasino

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))


@pytest.mark.parametrize("archive", RELEASES, ids=lambda archive: archive.name)
def test_a_releases_data_migrates_verifies_exports_and_deals_on(tmp_path, archive):
    shutil.unpack_archive(archive, tmp_path)
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        assert casino.run("migrate").returncode == 0
        verified = casino.run("verify")
        assert verified.returncode == 0, verified.stdout + verified.stderr

        then = (tmp_path / "rounds.jsonl").read_text()
        assert casino.run("settle", "-", input=then).returncode == 0
        for old, new in zip(
            then.splitlines(), casino.run("export").stdout.splitlines(), strict=True
        ):
            assert json.loads(old).items() <= json.loads(new).items()

        # T2 was left in mid-round, with the queen of clubs face down.
        casino.start_demo("--robots", 0)
        view = casino.deal("T2", "stand next")
        assert (view["felt"]["dealer"]["cards"], view["awaiting"]) == (["7D", "QC"], "pay")
