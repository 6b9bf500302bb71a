"""The least that does the same job: bare asyncio, with an fsynced insert at each end."""

import asyncio
import json
import logging
import os
import sqlite3
import sys
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast, serve

VIEW = json.dumps({"view": "x" * 2000})


def durable_log(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (entry)"
    )
    return lambda entry: database.execute("INSERT INTO log VALUES (?)", [entry])


async def server(folder, port):
    commit, screens = durable_log(Path(folder, "server.sqlite3")), set()

    async def attend(socket):
        if socket.request.path == "/screen":
            screens.add(socket)
        async for reading in socket:
            commit(reading)
            broadcast(screens, VIEW)
            await socket.send("ack")

    async with serve(attend, "127.0.0.1", int(port), compression=None):
        print("ready", flush=True)
        await asyncio.Future()


async def agent(folder, port, serial_port):
    commit, readings = durable_log(Path(folder, "spool.sqlite3")), asyncio.Queue()
    wire = os.open(serial_port, os.O_RDONLY | os.O_NOCTTY)
    asyncio.get_running_loop().add_reader(wire, lambda: readings.put_nowait(os.read(wire, 64)))
    async with connect(f"ws://127.0.0.1:{port}/agent", proxy=None, compression=None) as socket:
        print("ready", flush=True)
        while reading := await readings.get():
            commit(reading)
            await socket.send(reading)
            await socket.recv()


if __name__ == "__main__":
    # Both ends are simply killed when the run is over.
    logging.disable()
    asyncio.run({"server": server, "agent": agent}[sys.argv[1]](*sys.argv[2:]))
