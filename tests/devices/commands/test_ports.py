from serial.tools.list_ports_common import ListPortInfo

from devices.commands import ports
from tests.devices.mock_server import until


def test_ports_are_listed_with_the_names_that_survive_a_restart(tmp_path, monkeypatch, capsys):
    adapter = ListPortInfo(str(tmp_path / "ttyUSB0"), skip_link_detection=True)
    adapter.description = "CH340"
    (tmp_path / "usb-0:1.2").symlink_to(adapter.device)
    monkeypatch.setattr(ports, "comports", lambda: [adapter])
    monkeypatch.setattr(ports, "STABLE_NAMES", tmp_path)
    assert ports.main([]) == 0
    assert capsys.readouterr().out == f"{adapter.device}\tCH340\t{tmp_path}/usb-0:1.2\n"


async def test_with_no_server_devices_are_shown_but_no_card_is_named(cutcard, shoe, keypad):
    watch = await cutcard(
        "ports", "--shoe", f"barcode:{shoe.port}", "--buttons", f"keys:{keypad.port}"
    )
    await watch.says("Watching")
    shoe.write(b"QD\rNR\r")
    keypad.press("hit")
    for line in ("card (value hidden)", "failed read", "button hit"):
        await watch.says(line)
    assert await watch.stop() == 0
    assert "QD" not in watch.stdout + watch.stderr


async def test_cards_are_named_only_while_the_table_is_closed(cutcard, server, shoe):
    server.table_open = False
    watch = await cutcard("ports", "--server", server.url, "--shoe", f"barcode:{shoe.port}")
    await watch.says("Connected")
    shoe.draw("AS")
    await watch.says("card AS")

    server.table_open = True
    for _ in range(2):
        server.status = None
        await until(lambda: server.status)
    shoe.draw("QD")
    await watch.says("card (value hidden)")
    await until(lambda: server.cards == ["AS", "QD"])
    assert "QD" not in watch.stdout + watch.stderr


async def test_watching_takes_no_bytes_from_a_running_agent(start_agent, cutcard, server, shoe):
    await start_agent()
    watch = await cutcard("ports", "--shoe", f"barcode:{shoe.port}")
    await watch.says("another program is reading it")
    shoe.draw("AS")
    await until(lambda: server.cards == ["AS"])
