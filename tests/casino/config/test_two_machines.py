import pytest
from django.core.exceptions import ImproperlyConfigured

from casino.config import two_machines
from casino.config.two_machines import moving_address, other_machine


@pytest.fixture(autouse=True)
def _on_a(monkeypatch):
    monkeypatch.setattr(two_machines, "is_own_address", "a".__eq__)


@pytest.mark.parametrize(
    ("hosts", "other"),
    [("a,b", "b"), ("b,a", "b"), ("", ""), ("b", ""), ("a,a", ""), ("b,c", ""), ("a,b,c", "")],
)
def test_there_is_another_machine_only_if_this_is_one_of_two(hosts, other):
    assert other_machine({"HOST": hosts}) == other


def test_a_machine_that_lacks_its_own_address_does_not_start(monkeypatch):
    monkeypatch.setenv("CUTCARD_ADDRESS", "10.0.0.10/24")

    with pytest.raises(ImproperlyConfigured, match="must be this machine's"):
        other_machine({"HOST": "b,c"})
    # As when a backup is tried out.
    assert other_machine({}) == ""


@pytest.mark.parametrize("name", ["CUTCARD_SECRET_KEY", "CUTCARD_SEALS_DIR"])
def test_what_would_not_reach_the_other_machine_is_refused(monkeypatch, name):
    monkeypatch.setenv(name, "elsewhere")

    with pytest.raises(ImproperlyConfigured, match=f"Unset {name}"):
        other_machine({"HOST": "a,b"})


@pytest.mark.parametrize("text", ["10.0.0.10", "10.0.0.300/24", "cutcard.example", "fd00::1/64"])
def test_the_address_is_ipv4_with_its_network(monkeypatch, text):
    monkeypatch.setenv("CUTCARD_ADDRESS", text)

    with pytest.raises(ImproperlyConfigured, match="has the form"):
        moving_address()
