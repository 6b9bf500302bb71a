import pytest

from devices.commands.agent import main
from devices.readings import Button, CardRead
from devices.simulator import SimulatedDevice
from tests.devices.mock_server import TOKEN, until


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--shoe barcode:{port}", "Name the server"),
        ("--server {server}", "Name a device"),
        ("--server {server} --shoe barcode:{port}", "needs its token"),
        ("--server pit --shoe barcode:{port}", "not a server's address"),
        ("--server {server} --shoe {port}", "FORMAT:PORT"),
        ("--server {server} --shoe laser:{port}", "no format 'laser'"),
        ("--server {server} --shoe barcode:loop://", "not a port"),
        ("--server {server} --shoe rfid:{port}", "needs the setting codes"),
        ("--server {server} --buttons barcode:{port}", "not for buttons"),
        ("--server {server} --shoe barcode:{port} --buttons keys:{port}", "port of its own"),
        ("--config {port}.toml", "Cannot read"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(arguments, cause, server, tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("CUTCARD_TOKEN", raising=False)
    assert main(arguments.format(server=server.url, port=tmp_path / "tty").split()) == 2
    assert cause in capsys.readouterr().err


async def test_a_config_file_sets_up_a_table_and_options_override_it(
    cutcard, server, shoe, keypad, tmp_path
):
    (tmp_path / "blue.csv").write_text("code,card\nB7,9D\n")
    with SimulatedDevice("beetek") as side:
        (tmp_path / "agent.toml").write_text(f"""
            server = "{server.url}"
            token = "{TOKEN}"
            shoe = {{ format = "barcode", port = "{tmp_path}/gone", codes = "blue.csv" }}
            side = {{ format = "beetek", port = "{side.port}", baud = 19200 }}
            buttons = {{ format = "keys", port = "{keypad.port}", actions = {{ 1 = "hit" }} }}
        """)
        agent = await cutcard(
            "agent", "--config", tmp_path / "agent.toml", "--shoe", f"barcode:{shoe.port}", token=""
        )
        await agent.says("Agent ready")
        shoe.write(b"b7\r")
        side.draw("AS")
        keypad.write(b"1")
        await until(lambda: len(server.received) == 4)
        await agent.stop()
    assert {each.role: each.reading for each in server.received[1:]} == {
        "shoe": CardRead("9D"),
        "side": CardRead("AS"),
        "buttons": Button("hit"),
    }
