"""Gets each committed change to every screen on this process, and tells the other processes."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import msgspec
from django.db import Error as DatabaseTrouble

from tables.access.actors import lapsed
from tables.core.actor import Actor
from tables.log.lost_standby import standby_is_lost
from tables.models import Table
from tables.play.screen_data import Views
from tables.play.sockets import database
from tables.play.sockets.clock_steps import ClockSteps
from tables.play.sockets.peers import Peers
from tables.play.sockets.write_watch import write_watch
from tables.play.store.change import table_changed
from tables.play.store.snapshot import Snapshot, read_snapshot
from tables.play.store.submit import tick

log = logging.getLogger(__name__)

#: News from another process can be lost, so the database is compared this often.
CHECK_SECONDS = 1.0
STALE_AFTER_SECONDS = 2.5

#: Viewers with the same role, box and language get the same view.
Audience = tuple[str, int | None, str]


class Screen:
    """Holds only the newest view, so that a slow screen skips ahead."""

    def __init__(self, table_code: str, actor: Actor, language: str) -> None:
        self.table_code, self.actor, self.language = table_code, actor, language
        self.audience: Audience = (actor.role, actor.box, language)
        self.version = -1
        self.frame = ""
        self.has_news = asyncio.Event()

    def offer(self, version: int, frame: str) -> None:
        if version > self.version:
            self.version = version
            if frame != self.frame:
                self.frame = frame
                self.has_news.set()


class Hub:
    def __init__(self) -> None:
        self.screens: defaultdict[str, set[Screen]] = defaultdict(set)
        #: Every open socket's actor, by the function that closes it.
        self.sockets: dict[Callable[[], Coroutine[Any, Any, None]], Actor] = {}
        #: Each is called whenever one of its tables is known to have changed. None is every table.
        self.listeners: dict[Callable[[], None], frozenset[str] | None] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._peers = Peers(self._hear_of)
        self._versions: dict[str, int] = {}
        #: When each table's player runs out of time, after the version that said so.
        self._deadlines: dict[str, tuple[int, float]] = {}
        self._has_read_deadlines = False
        self._refreshing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: set[asyncio.Task[None]] = set()
        self._checked_at = 0.0
        self._clock = ClockSteps()
        #: When the latest outage ended, or the clock stepped. No player's time runs before it.
        self._serving_since = 0.0

    def start(self) -> None:
        """Start the hub's tasks, unless they are running already."""
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._checked_at = time.monotonic()
            table_changed.connect(self._after_commit)
            self._spawn(self._keep_checking())
            self._spawn(self._peers.run())

    @property
    def is_current(self) -> bool:
        """False while the database is out of reach or full, so that views may be out of date."""
        is_in_reach = time.monotonic() - self._checked_at < STALE_AFTER_SECONDS
        return is_in_reach and write_watch.takes_writes and not standby_is_lost.is_set()

    async def watch(self, screen: Screen) -> None:
        if not self.screens[screen.table_code]:
            self._peers.follow(self._peers.wanted | {screen.table_code})
        self.screens[screen.table_code].add(screen)
        await database.read(self._show_stored, screen.table_code, [screen])

    async def show(self, snapshot: Snapshot, screen: Screen) -> None:
        await database.read(self._show, snapshot, [screen])

    def forget(self, screen: Screen) -> None:
        self.screens[screen.table_code].discard(screen)

    def _after_commit(self, snapshot: Snapshot, **_signal: Any) -> None:
        code = snapshot.table.code
        self._show(snapshot, list(self.screens.get(code, ())))
        self._on_loop(self._announce, code, snapshot.table.log_length)

    def _show_stored(self, table_code: str, screens: list[Screen]) -> None:
        self._show(read_snapshot(table_code), screens)

    def _show(self, snapshot: Snapshot, screens: list[Screen]) -> None:
        """Runs in a database thread, and builds each distinct view once."""
        views = Views(snapshot)
        frames = {
            audience: msgspec.json.encode({"view": views.of(it.actor, it.language)}).decode()
            for audience, it in {screen.audience: screen for screen in screens}.items()
        }
        self._on_loop(self._deliver, snapshot, screens, frames)

    def _deliver(
        self, snapshot: Snapshot, screens: list[Screen], frames: dict[Audience, str]
    ) -> None:
        for screen in screens:
            screen.offer(snapshot.table.log_length, frames[screen.audience])
        if deadline := snapshot.state.decide_by:
            self._await_deadline(snapshot.table.code, snapshot.table.log_length, deadline)

    def _await_deadline(self, table_code: str, version: int, deadline: float) -> None:
        # Snapshots come from several threads, so an older one may come last.
        newest = (version, deadline)
        self._deadlines[table_code] = max(newest, self._deadlines.get(table_code, newest))

    def _read_deadlines(self) -> None:
        """Read the players' deadlines that were set before this process started."""
        for table in Table.objects.filter(is_open=True, decision_seconds__gt=0):
            self._show(Snapshot(table), [])
        self._has_read_deadlines = True

    def _announce(self, table_code: str, version: int) -> None:
        self._peers.announce(table_code, version)
        self._notify_listeners(table_code, version)

    def _hear_of(self, table_code: str, version: int) -> None:
        if self._behind(table_code, version):
            self._spawn(self._refresh(table_code, version))
        self._notify_listeners(table_code, version)

    def _notify_listeners(self, table_code: str, version: int) -> None:
        if version > self._versions.get(table_code, -1):
            self._versions[table_code] = version
            for listener, tables in self.listeners.items():
                if tables is None or table_code in tables:
                    listener()

    def _behind(self, table_code: str, version: int) -> list[Screen]:
        return [screen for screen in self.screens.get(table_code, ()) if screen.version < version]

    async def _refresh(self, table_code: str, version: int) -> None:
        async with self._refreshing[table_code]:
            if screens := self._behind(table_code, version):
                # After an outage, the next check catches up.
                with suppress(DatabaseTrouble):
                    await database.read(self._show_stored, table_code, screens)

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                await self._check()
            except DatabaseTrouble as trouble:
                log.warning("The database is out of reach: %s", trouble)
            except Exception:
                # Stopping would leave screens stale, and revoked sockets open.
                log.exception("The check of the tables failed")

    async def _check(self) -> None:
        versions = await database.read(_versions_of, self._shown())
        # Screens may have come during that read.
        self._peers.follow(versions.keys() | self._on_screens())
        was_out = self._clock.has_stepped() or not (self.is_current and self._has_read_deadlines)
        self._checked_at = time.monotonic()
        if was_out:
            self._serving_since = time.time()
        for table_code, version in versions.items():
            self._hear_of(table_code, version)
        if not self._has_read_deadlines:
            await database.read(self._read_deadlines)
        for table_code, (version, deadline) in list(self._deadlines.items()):
            if was_out or deadline <= time.time():
                self._spawn(self._tick(table_code, version, deadline))
            if deadline <= time.time():
                del self._deadlines[table_code]
        gone = await database.read(lapsed, set(self.sockets.values()))
        for close, actor in list(self.sockets.items()):
            if actor in gone:
                self._spawn(close())

    def _on_screens(self) -> set[str]:
        return {table_code for table_code, screens in self.screens.items() if screens}

    def _shown(self) -> set[str] | None:
        """The tables that some screen or page on this server shows. None is every table."""
        shown = self._on_screens()
        for tables in self.listeners.values():
            if tables is None:
                return None
            shown |= tables
        return shown

    async def _tick(self, table_code: str, version: int, deadline: float) -> None:
        try:
            await database.write(table_code, tick, table_code, self._serving_since)
        except DatabaseTrouble:
            self._serving_since = time.time()
            self._await_deadline(table_code, version, deadline)

    def _on_loop(self, callback: Callable[..., None], *arguments: object) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback, *arguments)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _versions_of(table_codes: set[str] | None) -> dict[str, int]:
    # Django would not ask the database about an empty list, and an outage would go unnoticed.
    only = {} if table_codes is None else {"code__in": [*table_codes, ""]}
    return dict(Table.objects.filter(**only).values_list("code", "log_length"))


hub = Hub()
