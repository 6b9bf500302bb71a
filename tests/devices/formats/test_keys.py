from devices.formats.keys import Keys
from devices.wire import Settings


def actions(data, mapping=None):
    return " ".join(press.action for press in Keys(Settings(actions=mapping)).feed(data, 0))


def test_the_default_keys_work_in_either_case():
    expected = "shuffle rebet next hit stand double split surrender undo call cut_card"
    assert actions(b"XBNHSDPRUCK") == actions(b"xbnhsdpruck") == expected


def test_line_endings_and_keys_with_no_action_are_ignored():
    assert actions(b"H\r\nZ") == "hit"


def test_an_operators_map_replaces_the_default():
    assert actions(b"1\rH", {"1": "stand", "0x0D": "next"}) == "stand next"


def test_a_map_may_tell_the_two_cases_apart():
    assert actions(b"aA", {"a": "hit", "A": "stand"}) == "hit stand"
