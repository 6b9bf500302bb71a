"""`make lint` refuses what the browsers in docs/install.md lack."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ESLINT = ROOT / "node_modules/.bin/eslint"


@pytest.mark.parametrize(
    ("path", "source", "too_new"),
    [
        (
            "static/js/new.js",
            "(it) => it.checkVisibility(); Object.groupBy; requestIdleCallback; it.closest();",
            ["checkVisibility", "Object.groupBy", "requestIdleCallback"],
        ),
        (
            "static/css/new.css",
            "a:has(b) { user-select: none; color: light-dark(red, blue); & b { top: 0 } }",
            ["user-select", "light-dark", "nesting"],
        ),
    ],
)
def test_only_what_is_too_new_is_refused(path, source, too_new):
    if not ESLINT.exists():
        pytest.skip("The JavaScript linters are not installed")
    command = [ESLINT, "--stdin", "--stdin-filename", path]
    linted = subprocess.run(command, input=source, capture_output=True, text=True, cwd=ROOT)
    refused = [line.split("'")[1] for line in linted.stdout.splitlines() if " error " in line]
    assert (linted.returncode, refused) == (1, too_new), linted.stderr
