"""Plays the scenes in the configured casino, and writes the outcome beside its folder."""

import json
import sys
from collections import defaultdict
from statistics import median

import django

django.setup()

from django.conf import settings  # noqa: E402

from tests.benchmarks.everything import scenes  # noqa: E402
from tests.benchmarks.everything.stage import Stage  # noqa: E402
from tests.running_casino import RunningCasino  # noqa: E402

#: A scene whose steps take longer than this on average is repeated only once.
SLOW_SECONDS = 1


def play(scene, stage, repeats):
    """Yields each step's label, with its seconds the first time and at the median after that."""
    times = defaultdict(list)
    for time in range(1 + repeats):
        stage.table_code = scene.table_code
        for index, step in enumerate(scene.steps):
            stage.step = step
            for label, seconds in step.take(stage):
                times[index, label].append(seconds)
        if time and sum(each[-1] for each in times.values()) > SLOW_SECONDS * len(times):
            break
    for (_index, label), (first, *later) in times.items():
        yield label, {"first": first, "usual": median(later or [first])}


def time_scenes(wanted, stage, repeats, only):
    """Of steps with one label, such as a round's cards, the slowest is kept.

    A scene that fails gives no times, and the rest are still played.
    """

    def is_wanted(label):
        return not only or any(text in label for text in only)

    lines = []
    for scene in wanted:
        if not any(is_wanted(label) for step in scene.steps for label in step.labels):
            continue
        try:
            lines += [line for line in play(scene, stage, repeats) if is_wanted(line[0])]
        except Exception as fault:
            stage.failures.append(f"{stage.step.labels[-1]}: {fault!r}")
            print(stage.failures[-1], file=sys.stderr)
    return dict(sorted(lines, key=lambda line: line[1]["usual"]))


if __name__ == "__main__":
    repeats, only = int(sys.argv[1]), sys.argv[2:]
    with RunningCasino(settings.DATA_DIR) as casino:
        stage = Stage(casino)
        stage.serve()
        for scene in scenes.OPENING:
            list(play(scene, stage, 0))
        times = time_scenes(scenes.SERVED, stage, repeats, only)
        casino.server.terminate()
        casino.server.wait()
        times |= time_scenes(scenes.COMMAND_LINE, stage, 0, only)
    (settings.DATA_DIR.parent / "times.json").write_text(json.dumps([times, stage.failures]))
