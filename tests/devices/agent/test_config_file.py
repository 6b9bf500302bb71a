import pytest

from devices.agent.config import socket_url
from devices.agent.config_file import ConfigError, read_config_file

GOOD = """\
# Table 4
server = "https://cutcard.example"
token = "secret"

[shoe]
format = "barcode"
port = "/dev/ttyUSB0"
baud = 19200

[buttons]
format = "keys"
port = "socket://keypad.example:4001"

[buttons.actions]
1 = "hit"
2 = "stand"
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ('"secret"', "secret", 3, "Invalid value"),
        ('"secret"', '"two words"', 3, "not a token"),
        ("token", "tokn", 3, "no setting 'tokn'"),
        ('token = "secret"', 'ca_file = "agent.toml"', 3, "PEM certificate"),
        ("https://", "ftp://", 2, "not a server's address"),
        ("[shoe]", "[shoo]", 5, "no setting 'shoo'"),
        ('"barcode"', '"laser"', 6, "no format 'laser'"),
        ('"barcode"', '"keys"', 6, "not for shoe"),
        ('"barcode"', '"rfid"', 5, "needs the setting codes"),
        ('port = "/dev/ttyUSB0"', "", 5, "needs a port"),
        ("19200", '"fast"', 8, "Expected `int`"),
        ("baud = 19200", "baud = 19200\nBAUD = 9600", 9, "no setting 'BAUD'"),
        ("baud = 19200", 'Framing = "9Z"', 8, "'9Z'"),
        ("baud = 19200", "address = 2", 8, "no use for address"),
        ("baud = 19200", 'codes = "missing.csv"', 8, "missing.csv"),
        ("socket://keypad.example:4001", "spy:///dev/ttyS0?file=out", 12, "not a port"),
        (":4001", "", 12, "not a port"),
        ('"stand"', '"stay"', 16, "not an action"),
        ('2 = "stand"', 'F2 = "stand"', 16, "not a key"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_error_names_its_line(tmp_path, right, wrong, line, cause, newline):
    path = tmp_path / "agent.toml"
    path.write_text(GOOD.replace(right, wrong), newline=newline)
    with pytest.raises(ConfigError, match=rf"line {line}\b") as refusal:
        read_config_file(path)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"barcode"', '"BARCODE"'),
        ('"keys"', '" Keys "'),
        ("19200", '"19200"'),
        ("baud", "Baud"),
        ('"8N1"', '"8n1"'),
        ("[shoe]", "[Shoe]"),
        ('"stand"', '"STAND"'),
    ],
)
def test_another_spelling_means_the_same(tmp_path, clean, typed):
    framed = GOOD.replace("baud = 19200", 'baud = 19200\nframing = "8N1"')
    (tmp_path / "clean.toml").write_text(framed)
    (tmp_path / "typed.toml").write_text(framed.replace(clean, typed))
    assert read_config_file(tmp_path / "typed.toml") == read_config_file(tmp_path / "clean.toml")


@pytest.mark.parametrize(
    ("format_", "code", "cause"),
    [("rfid", "ZX-1", "ZX-1 is not a tag"), ("barcode", "nr", "NR is how scanners report")],
)
def test_a_code_that_the_format_cannot_take_is_named_by_row(tmp_path, format_, code, cause):
    (tmp_path / "codes.csv").write_text(f"code,card\n000414CD7E,AS\n{code},2S\n")
    path = tmp_path / "agent.toml"
    path.write_text(f'[shoe]\nformat = "{format_}"\nport = "tty"\ncodes = "codes.csv"')
    with pytest.raises(ConfigError, match=f"codes.csv, row 3: {cause}"):
        read_config_file(path)


@pytest.mark.parametrize(
    ("server", "url"),
    [
        ("http://pit:8000", "ws://pit:8000/ws/agent"),
        ("HTTPS://pit/cutcard/", "wss://pit/cutcard/ws/agent"),
        ("wss://pit/ws/agent", "wss://pit/ws/agent"),
    ],
)
def test_the_server_may_be_named_by_its_web_or_socket_address(server, url):
    assert socket_url(server) == url
