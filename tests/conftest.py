from pathlib import Path

import pytest


@pytest.fixture
def shared():
    """Outside recordings, which are not the project's to ship."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside recordings are not beside this checkout")
    return folder
