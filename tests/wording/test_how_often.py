import pytest

from tables.wording.how_often import how_often


@pytest.mark.parametrize(
    ("chance", "span", "words"),
    [
        (1, "day", "most days"),
        (0.61, "month", "most months"),
        (0.55, "day", "about one day in two"),
        (0.16, "day", "about one day in six"),
        (1 / 23, "week", "about one week in 20"),
        (1 / 87, "month", "about one month in 100"),
        (1 / 201, "week", "less than one week in 200"),
        (0, "day", "less than one day in 200"),
    ],
)
def test_a_chance_is_put_no_more_finely_than_it_is_known(chance, span, words):
    assert how_often(chance, span) == words
