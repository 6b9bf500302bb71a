"""What Daphne serves. Daphne has no start-up hook, so importing this starts the casino."""

from casino import cli

cli.set_django_up()

from casino.server.start_up import start_casino  # noqa: E402

with cli.failures_in_one_line():
    application = start_casino()
