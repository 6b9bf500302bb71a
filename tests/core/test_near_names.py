import pytest

from tables.core.near_names import are_near, keys_near, keys_of

NEAR = """
    John Smith / Jon Smyth, John Smith / Jonh Smith, John Smith / John Smiht, John Smith / J Smith
    John Smith / Mr John A. Smith, John Smith / JohnSmith, John Smith / Smith John
    Muhammad Ali / Mohamed Ali, Muhammad Hassan / Mohammed Hasan, محمد علي / Muhammad Ali
    Robert Smith / Bob Smith, Stephen King / Steven King, Katherine Hall / Catherine Hall
    Kim Min-jun / Minjun Kim, 김민준 / Minjun Kim, 이민준 / Lee Min Jun
    王小明 / Xiaoming Wang, 王小明 / Wang Xiao Ming, 陳偉 / 陈伟, Иван Петров / Ivan Petrov
    Abdul Rahman Aziz / Abdulrahman Azeez, José García López / Jose Garcia, Madonna / Madona
"""
APART = """
    John Smith / Jane Smith, John Smith / Joan Smith, John Smith / John Brown, John Smith / Smith
    John Smith / J S, John A Smith / John B Smith, John A Smith / Adam Smith, Al Hall / Al Hill
    Larry Mason / Harry Jason, Mary Jones / Mark Jones, 王小明 / Wang Ming, Li Wei / Lu Wei
    Robert Smith / Bob Smithe, Player 12 / Player 13, ? / !
"""


def pairs(text):
    return [pair.strip().split(" / ") for pair in text.strip().replace("\n", ",").split(",")]


@pytest.mark.parametrize(("one", "other"), [*pairs(NEAR), ("Robert Smith", "Smith, Bob")])
def test_a_variant_is_near_and_its_keys_find_it_either_way(one, other):
    for listed, given in ((one, other), (other, one)):
        assert are_near(given, listed)
        assert keys_near(given) & keys_of(listed)


@pytest.mark.parametrize(("one", "other"), pairs(APART))
def test_another_persons_name_is_not_near(one, other):
    assert (are_near(one, other), are_near(other, one)) == (False, False)
