import re
import socket
from pathlib import Path

import pytest

import casino.management.commands
from casino.cli import OVERVIEW, STANDALONE_COMMANDS
from tests.running_casino import RunningCasino, free_port


@pytest.fixture
def cutcard(tmp_path):
    def run(*arguments, **environment):
        return RunningCasino(tmp_path, **{"DATABASE_URL": ""} | environment).run(*arguments)

    return run


def wrong_call(done):
    """Its one line."""
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    return line


def test_the_overview_lists_every_command_and_no_other():
    modules = Path(casino.management.commands.__file__).parent.glob("[!_]*.py")

    listed = re.findall(r"^  ([\w-]+)", OVERVIEW, re.MULTILINE)

    assert sorted(listed) == sorted([*STANDALONE_COMMANDS, *(path.stem for path in modules)])


@pytest.mark.parametrize("arguments", [(), ("--help",), ("-h",), ("help",)])
def test_asking_for_help_shows_the_overview_and_writes_nothing(cutcard, tmp_path, arguments):
    done = cutcard(*arguments)

    assert (done.returncode, done.stdout) == (0, OVERVIEW + "\n")
    assert not any(tmp_path.iterdir())


def test_version(cutcard):
    assert re.fullmatch(r"cutcard \d+\.\d+\S*\n", cutcard("--version").stdout)


def test_a_commands_help_leaves_out_djangos_options(cutcard):
    words = cutcard("help", "serve").stdout

    assert "--port" in words
    assert "--pythonpath" not in words


def test_a_misspelt_command_gets_a_hint(cutcard):
    assert wrong_call(cutcard("setle")) == "There is no command setle. Did you mean settle?"


def test_a_database_that_is_not_set_up_is_named(cutcard, tmp_path):
    line = wrong_call(cutcard("export"))

    assert str(tmp_path / "cutcard.sqlite3") in line
    assert "cutcard migrate" in line


def test_a_file_that_is_no_database_is_named(cutcard, tmp_path):
    (tmp_path / "cutcard.sqlite3").write_text("not a database " * 100)

    assert "file is not a database" in wrong_call(cutcard("export"))


def test_a_database_out_of_reach_is_named_without_its_password(cutcard):
    url = f"postgres://cutcard:hunter2@127.0.0.1:{free_port()}/floor"

    line = wrong_call(cutcard("serve", "--port", 0, DATABASE_URL=url))

    assert line.startswith("The database floor is out of reach")
    assert "refused" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://cutcard:hunter2@db/floor"),
        ("DATABASE_URL", "postgres://cutcard:hunter2@db:port/floor"),
        ("DATABASE_URL", "postgres://cutcard:hunter2@one:5432,two:port/floor"),
        ("DATABASE_URL", "postgres://cutcard:hunter2@one,/floor"),
        ("REDIS_URL", "localhost:6379"),
        ("CUTCARD_HOSTS", "https://cutcard.example"),
        ("CUTCARD_PROXIES", "nginx"),
        ("CUTCARD_LOG_FORMAT", "xml"),
        ("CUTCARD_DATA_DIR", __file__),
    ],
)
def test_a_wrong_setting_is_named(cutcard, name, value):
    line = wrong_call(cutcard("export", **{name: value}))

    assert name in line
    assert "hunter2" not in line


def test_it_serves_on_an_ipv6_address(casino):
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    address = casino.url = f"http://[::1]:{casino.port}"

    casino.migrated().start("serve", "--host", "::1", "--port", casino.port, says=address)

    assert casino.request("/health") == (200, {"alive": True})


def test_a_worker_with_no_redis_says_that_none_is_needed(cutcard):
    assert "runs the jobs itself" in wrong_call(cutcard("worker", REDIS_URL=""))
