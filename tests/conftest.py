import gc
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tables.models import Casino, RuleSet
from tables.models.clock import forget_the_count
from tables.play.store import terms
from tables.play.stored_odds import known_odds
from tests.dealt_table import DealtTable
from tests.logged_writes import writes_watched
from tests.running_casino import RunningCasino, postgresql_template, sqlite_template
from tests.services import PostgreSQL

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
#: Pages are laid out but not painted, and scripts run too briefly to repay being optimised.
THRIFTY_CHROMIUM = ["--force-gpu-mem-available-mb=1", "--js-flags=--max-opt=1"]
#: Files under these paths start first, in this order, so that no long one is left for the end.
LONGEST = (
    "tests/faults/",
    "tests/pages/",
    "tests/simulation/",
    "tests/access/",
    "tests/play/screens/",
    "tests/releases/",
    "tests/casino/",
)


def pytest_addoption(parser):
    parser.addoption("--limit-weeks", type=int, default=2, help="seeds of players' limits")
    parser.addoption("--pace-seed", default="1", help="for test_console_pace.py's seeded rounds")
    parser.addoption("--pace-rounds", type=int, default=1, help="at each of its six consoles")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """The tests' own database begins as a copy of a migrated one, which saves seconds."""
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["TEMPLATE"] = postgresql_template()
        yield
        return
    # A database in memory lasts while any connection to it is open.
    with closing(sqlite3.connect(connection.settings_dict["TEST"]["NAME"], uri=True)) as memory:
        with closing(sqlite3.connect(sqlite_template())) as template:
            template.backup(memory)
        yield


@pytest.fixture
def shared():
    """Outside recordings, which are not the project's to ship."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside recordings are not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def _fresh_casino(settings, tmp_path):
    Casino.forget()
    forget_the_count()
    settings.SEALS_DIR = tmp_path / "seals"
    settings.ARCHIVES_DIR = tmp_path / "archives"


@pytest.fixture(autouse=True, scope="session")
def _tables_wait_for_no_odds():
    """Pages and imports work out the odds first. A table that a test makes itself saves the
    seconds: until its odds are known, it has no wager on which a player gains."""
    gains = terms.players_gains

    def if_known(settings):
        rule_set = RuleSet.objects.filter(id=settings.rule_set_id).first()
        return gains(settings) if rule_set and known_odds(rule_set) else {}

    with patch.object(terms, "players_gains", if_known):
        yield


@pytest.fixture(autouse=True)
def _every_write_is_logged(request, _fresh_casino):
    """Tests of the proof are left out, since they tamper on purpose."""
    if "db" not in request.fixturenames or request.path.parent.name == "proof":
        yield
        return
    request.getfixturevalue("db")
    with writes_watched():
        yield


@pytest.fixture
def free_bet(db):
    return DealtTable("free_bet")


@pytest.fixture
def classic(db):
    return DealtTable("classic", "T2")


@pytest.fixture
def casino(tmp_path):
    """Not started yet."""
    with RunningCasino(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """A demo with six chip tables and no robots, shared by the tests of one file."""
    with RunningCasino(tmp_path_factory.mktemp("demo")) as running:
        yield running.start_demo("--robots", 0)


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as service:
        yield service


# For one file at a time: while Playwright runs, this thread can use neither asyncio nor the ORM.
@pytest.fixture(scope="module")
def browser():
    # The headless shell is the same engine, and starts a page in a fraction of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=QUIET_CHROMIUM + THRIFTY_CHROMIUM,
            chromium_sandbox=os.geteuid() != 0,
        )


@pytest.fixture
def new_page(browser):
    """Opens tabs of one browser. A script's error or a blocked resource fails the test."""
    context, faults = browser.new_context(reduced_motion="reduce"), []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_(url, size=(1280, 800)):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_blocked)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(url)
        return page

    yield open_
    context.close()
    assert not faults


def pytest_xdist_auto_num_workers():
    """Tests of real processes spend much of their time waiting, which would leave cores idle."""
    return os.cpu_count() + 2


def pytest_sessionstart():
    # At the usual 700, Python keeps walking all that has been imported and collected.
    gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    with_a_browser = {item.path for item in items if "browser" in item.fixturenames}

    def place(item):
        listed = (at for at, path in enumerate(LONGEST) if item.nodeid.startswith(path))
        return next(listed, len(LONGEST)), item.path not in with_a_browser, item.path

    items.sort(key=place)


def pytest_itemcollected(item):
    uses = set(item.fixturenames)
    if "browser" in uses:
        item.add_marker("browser")
    if uses & {"db", "transactional_db"} or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    # The recordings are no part of a checkout, so no run can insist on them.
    is_excused = "outside recordings" in str(report.longrepr)
    if report.skipped and os.environ.get("CUTCARD_TESTS_MUST_RUN") and not is_excused:
        report.outcome, report.longrepr = "failed", f"This run allows no skips: {report.longrepr}"
    return report
