from pathlib import Path

from casino.storage import mounts


def test_partitions_and_volumes_of_one_disk_are_the_same_disk(tmp_path, monkeypatch):
    devices, names = tmp_path / "devices", tmp_path / "block"
    names.mkdir()
    for path in ("sdx", "sdx/sdx1", "sdx/sdx2", "sdy", "dm-90"):
        (devices / path).mkdir(parents=True)
        (names / Path(path).name).symlink_to(devices / path)
        if "/" in path:
            (devices / path / "partition").touch()
    (devices / "dm-90/slaves").mkdir()
    (devices / "dm-90/slaves/sdx2").symlink_to(devices / "sdx/sdx2")
    lines = []
    for number, name in enumerate(("sdx1", "dm-90", "sdy")):
        (tmp_path / name).mkdir()
        lines.append(f"1 0 8:{number} / {tmp_path / name} rw - ext4 /dev/{name} rw\n")
    (tmp_path / "mountinfo").write_text("".join(lines))
    (tmp_path / "link").symlink_to(tmp_path / "dm-90")
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mountinfo")
    monkeypatch.setattr(mounts, "BLOCK_DEVICES", names)

    first = mounts.disks_under(tmp_path / "sdx1")

    assert first & mounts.disks_under(tmp_path / "link") == {"sdx"}
    assert not first & mounts.disks_under(tmp_path / "sdy")
