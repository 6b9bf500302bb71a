"""The `cutcard` entry point."""

import os
import sys
from importlib import import_module

from casino.data_dir import data_dir

# These run on the small computer under a table, or on an auditor's laptop, so they must not
# load Django. Each module has `main(arguments) -> exit status`.
STANDALONE_COMMANDS = {
    "agent": "devices.commands.agent",
    "decode": "devices.commands.decode",
    "enrol": "devices.commands.enrol",
    "odds": "casino.odds",
    "ports": "devices.commands.ports",
    "settle": "casino.settle",
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in STANDALONE_COMMANDS:
        sys.exit(import_module(STANDALONE_COMMANDS[command]).main(sys.argv[2:]))

    if command == "demo":
        # A database is demo or real for life, so by default the two never share a folder.
        os.environ["CUTCARD_DATA_DIR"] = str(data_dir("cutcard-demo"))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["cutcard", *sys.argv[1:]])
