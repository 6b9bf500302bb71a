"""Chip readers on a pseudo-terminal, for a test that has no event loop of its own."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread

from casino.demo.chips import VALUES, ChipReaders


def list_the_chips(casino):
    path = casino.folder / "chips.csv"
    rows = "".join(f"{tag},{value / 100:.2f}\n" for tag, value in VALUES.items())
    path.write_text(f"Tag,Value\n{rows}")
    casino.run("import", "chips", path, check=True)


@contextmanager
def answering(device):
    loop = asyncio.new_event_loop()
    task = loop.create_task(device.answer_polls())

    def run():
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(task)

    (thread := Thread(target=run)).start()
    try:
        yield device
    finally:
        loop.call_soon_threadsafe(task.cancel)
        thread.join()
        loop.close()


@contextmanager
def chip_readers(folder, boxes, sweep=0.05):
    """Gives them, and the agent's options for them."""
    with ChipReaders([str(box) for box in boxes], sweep) as readers, answering(readers):
        spots = "".join(
            f'{address} = "{spot}"\n' for address, spot in readers.settings.spots.items()
        )
        config = folder / "agent.toml"
        config.write_text(
            f'[bets]\nformat = "feig"\nport = "{readers.port}"\nsweep = {sweep}\n'
            f"[bets.spots]\n{spots}"
        )
        yield readers, ("--config", config)
