"""A small take-over. tests/faults/takeover/run.py makes a full one, and times it."""

import os
import shutil

import pytest

from tests.faults.takeover.run import run_on_a_new_network
from tests.services import program

PROGRAMS = "arping initdb ip nginx openssl redis-server rsync sshd systemd-nspawn"
#: No screen is too slow, so long as it does become current.
ANY_SECONDS = "10000"


def test_either_machine_can_die_and_no_acknowledged_command_is_lost_or_doubled(tmp_path):
    if os.geteuid() != 0:
        pytest.skip("only root can make network namespaces")
    for name in PROGRAMS.split():
        program(name, name)

    options = ["--tables", "3", "--wait", "0", "--within", ANY_SECONDS]
    run = run_on_a_new_network(tmp_path, options, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr
    assert "2 faults, 3 tables" in run.stdout
    shutil.rmtree(tmp_path)
