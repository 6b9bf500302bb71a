"""The `cutcard` entry point."""

import os
import sys
from importlib import import_module

# These run on the small computer under a table, or on an auditor's laptop, so they must not
# load Django. Each module has `main(arguments) -> exit status`.
STANDALONE_COMMANDS = {
    "agent": "devices.commands.agent",
    "decode": "devices.commands.decode",
    "settle": "casino.settle",
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in STANDALONE_COMMANDS:
        sys.exit(import_module(STANDALONE_COMMANDS[command]).main(sys.argv[2:]))

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["cutcard", *sys.argv[1:]])
