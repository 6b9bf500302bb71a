import ast
from pathlib import Path

import pytest

from tests.summaries.planning import simulated_casino
from tests.summaries.planning.trial import trial


@pytest.mark.parametrize("seed", [2000, 2001])
def test_the_forecast_beats_last_week_and_the_plan_beats_the_best_fixed_spread(seed):
    result = trial(seed, tables=6)
    assert result.forecast_error < 0.9 * result.last_weeks_error
    assert result.planned > result.best_fixed > 0
    assert result.planned > result.habit
    assert result.lost_by_plan < result.lost_by_rota


def test_the_simulated_casino_shares_no_code_with_the_planner():
    nodes = list(ast.walk(ast.parse(Path(simulated_casino.__file__).read_text())))
    assert not any(isinstance(node, ast.Import) for node in nodes)
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert imported <= {"bisect", "collections", "heapq", "math", "random", "typing"}
