import json
import subprocess

from tests.devices.command_line import CUTCARD


def decode(protocol, *arguments, data=b""):
    command = [*CUTCARD, "decode", "--protocol", protocol, *arguments]
    return subprocess.run(command, input=data, capture_output=True, check=False)


def printed(result):
    assert (result.returncode, result.stderr) == (0, b"")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_real_angel_eye_recording_gives_its_82_cards(shared, tmp_path):
    lines = (shared / "devices" / "angel_eye_capture.hex").read_text().splitlines()
    recording = tmp_path / "recording"
    recording.write_bytes(bytes.fromhex(" ".join(line for line in lines if "#" not in line)))
    readings = printed(decode("angel_eye", recording))
    cards = [reading for reading in readings if reading["type"] == "card"]
    assert len(cards) == 82
    assert cards[:5] == [{"type": "card", "card": card} for card in ("2S", "7C", "9S", "7H", "QD")]
    assert sum(reading["type"] != "gap" for reading in readings) == 208
    assert {"type": "gap", "cause": "lost_frame"} not in readings


def test_standard_input_is_decoded():
    assert printed(decode("barcode", "-", data=b"8S\r8S\rNR\r")) == [
        {"type": "card", "card": "8S"},
        {"type": "card", "card": "8S"},
        {"type": "misread"},
    ]


def test_tags_are_cards_only_with_a_list(tmp_path):
    frames = b"\x02000414CD7EA3\x03" * 2
    (tmp_path / "tags.csv").write_text("000414CD7E,AS")
    assert printed(decode("rfid", "-", data=frames)) == [
        {"type": "notice", "text": "Tag 000414CD7E is not enrolled."}
    ]
    assert printed(decode("rfid", "--codes", tmp_path / "tags.csv", "-", data=frames * 50)) == [
        {"type": "card", "card": "AS", "tag": "000414CD7E"}
    ]


def test_a_missing_file_is_a_wrong_call(tmp_path):
    result = decode("keys", tmp_path / "nothing")
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"No such file" in result.stderr


def recording(format_name, *lines):
    heading = {"role": "shoe", "format": format_name, "port": "/dev/ttyUSB0"}
    return "\n".join([f"cutcard-recording {json.dumps(heading)}", *lines]).encode()


def test_a_recording_keeps_the_pauses_that_end_a_scan():
    readings = printed(decode("barcode", "-", data=recording("barcode", "0 41 53", "0.9 4b 44")))
    assert [each["card"] for each in readings if "card" in each] == ["AS", "KD"]


def test_a_damaged_recording_is_named_by_its_line():
    result = decode("barcode", "-", data=recording("barcode", "0 41 53", "1 4"))
    assert (result.returncode, result.stderr[:7]) == (2, b"Line 3 ")
