"""Follows the feed into a SQLite file, from any server that answers. It knows nothing of Cutcard.

It stores whatever it is sent, so an item that comes twice is counted twice.
"""

import json
import os
import random
import sqlite3
import sys
import time
from http.client import HTTPConnection, HTTPException


def page_after(cursor, ports):
    while True:
        server = HTTPConnection("127.0.0.1", random.choice(ports), timeout=60)
        try:
            token = {"Authorization": f"Bearer {os.environ['TOKEN']}"}
            server.request(
                "GET", f"/api/feed?after={cursor}&limit={random.randint(1, 20)}", None, token
            )
            answer = server.getresponse()
            if answer.status == 200:
                return json.load(answer)
            assert answer.status == 503, answer.read()
        except (OSError, HTTPException):
            pass
        time.sleep(0.2)


def main(path, until, *ports):
    store = sqlite3.connect(path)
    store.execute("CREATE TABLE IF NOT EXISTS pages (items TEXT, next TEXT)")
    (cursor,) = store.execute("SELECT next FROM pages ORDER BY rowid DESC").fetchone() or [""]
    while True:
        page = page_after(cursor, list(map(int, ports)))
        with store:
            store.execute(
                "INSERT INTO pages VALUES (?, ?)", [json.dumps(page["items"]), page["next"]]
            )
        cursor = page["next"]
        if not page["items"]:
            if until == "caught-up":
                return
            time.sleep(0.3)


if __name__ == "__main__":
    main(*sys.argv[1:])
