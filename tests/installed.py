"""Installs Cutcard outside the checkout, as a user would, and runs its demo there.

    python -m tests.installed wheel
    python -m tests.installed git      # the last commit, by its git+file URL
    python -m tests.installed wheel --oldest        # the oldest libraries that are allowed
    python -m tests.installed wheel --python PATH   # another Python

It needs the package index, so it is not among the tests that pytest collects.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from devices.formats import format_names
from tests.running_casino import PATIENCE_SECONDS, eventually

CHECKOUT = Path(__file__).resolve().parents[1]
SCREENS = ("dealer", "seat", "sign", "pit", "audit", "office")


def call(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(source, folder, python, oldest):
    """First what a table's computer gets, and then the dependencies that the package declares."""
    uv = (sys.executable, "-m", "uv", "--quiet")
    call(*uv, "venv", "--python", python, folder / "venv")
    if source == "wheel":
        call(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", folder, CHECKOUT)
        (package,) = folder.glob("*.whl")
    else:
        package = f"git+{CHECKOUT.as_uri()}"
    locked = ("--constraint", CHECKOUT / "requirements.lock")
    pip_install = (*uv, "pip", "install", "--python", folder / "venv")
    call(*pip_install, "--no-deps", package)
    if oldest:
        call(*pip_install, "--resolution", "lowest-direct", "-r", CHECKOUT / "pyproject.toml")
        return
    call(*pip_install, *locked, "-r", CHECKOUT / "deploy/agent-requirements.txt")
    check_agent(folder)
    call(*pip_install, *locked, package)


def check_agent(folder):
    cutcard = folder / "venv/bin/cutcard"
    for command in ("agent", "commission", "enrol", "ports"):
        call(cutcard, command, "--help", cwd=folder)
    for name in format_names():
        call(cutcard, "decode", "--protocol", name, os.devnull, cwd=folder)


def committed(folder):
    return call("git", "ls-tree", "-r", "--name-only", "HEAD", folder, cwd=CHECKOUT).splitlines()


def check_demo(folder):
    foreign = ("CUTCARD_", "DATABASE_URL", "DJANGO_", "PYTHON", "REDIS_URL")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(foreign)
    }
    there = {"cwd": folder, "env": environment | {"CUTCARD_DATA_DIR": str(folder / "data")}}
    cutcard, directory = folder / "venv/bin/cutcard", folder / "data/demo.json"

    (package,) = folder.glob("venv/lib/*/site-packages/casino")
    assert not [name for name in committed("templates") if not (package / name).is_file()]
    assert all((package.parent / name).is_file() for name in committed("tables/locale"))
    with subprocess.Popen([cutcard, "demo", "--port", "0"], **there) as demo:
        try:
            eventually(lambda: directory.exists() or demo.poll() is not None, 2 * PATIENCE_SECONDS)
            url = json.loads(directory.read_text())["url"]
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            for path in ("", *(f"demo/{screen}" for screen in SCREENS)):
                assert b"/static/css/" in browser.open(f"{url}/{path}").read(), path
            for name in committed("static"):
                assert browser.open(f"{url}/{name}").read() == (package / name).read_bytes(), name
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0

    there["env"]["CUTCARD_DATA_DIR"] += "-of-robots"
    robots = ("--tables", "2", "--robots", "2", "--pace", "0", "--rounds", "2")
    call(cutcard, "demo", "--port", "0", *robots, **there)
    settled = call(cutcard, "settle", "-", input=call(cutcard, "export", **there), **there)
    assert len(settled.splitlines()) == 4
    call(cutcard, "export", "--output", "rounds.xlsx", **there)
    call(cutcard, "verify", **there)
    return call(cutcard, "--version", **there).strip()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("source", choices=("wheel", "git"))
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--oldest", action="store_true")
    options = parser.parse_args()
    source = options.source
    with tempfile.TemporaryDirectory(prefix="cutcard-installed-") as scratch:
        install(source, Path(scratch), options.python, options.oldest)
        print(f"{check_demo(Path(scratch))} runs when installed from {source}.")
