"""The manager's first page, what lies behind it, and the floor as a manager sees it."""

from tests.benchmarks.everything.stage import CHIP
from tests.benchmarks.everything.steps import Get, Scene, Socket

_MONTH = "span=month&day=<busy_day>"
_WHY = f"/manager/why/<part>?{_MONTH}"
_STEPS = [
    Get("manager", "/manager/"),
    Get("manager", f"/manager/?{_MONTH}"),
    Get("manager", f"/manager/results.pdf?{_MONTH}"),
    Get("manager", _WHY, part="main_luck", note="tables"),
    Get("manager", f"{_WHY}&table={CHIP}", part="main_luck", note="players"),
    Get("manager", f"{_WHY}&table={CHIP}", part="tray_variance", note="shifts"),
    Get("manager", f"{_WHY}&player=<regular_id>", part="win", note="rounds"),
    Get("manager", "/manager/floor"),
    Socket("manager", "/ws/manager/floor"),
]

SCENES = [Scene(CHIP, [step]) for step in _STEPS]
