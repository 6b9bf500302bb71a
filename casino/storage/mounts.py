"""Which disks a folder is really on, as far as the system tells."""

import re
from pathlib import Path

MOUNTS = Path("/proc/self/mountinfo")
BLOCK_DEVICES = Path("/sys/class/block")
#: What these hold is gone with the machine's power, or with a container.
_FLEETING = {"tmpfs", "ramfs", "devtmpfs", "overlay"}


def disks_under(folder: Path) -> set[str]:
    """Two partitions or volumes of one disk give the same name. Memory gives none."""
    if not MOUNTS.exists():
        return {str(folder.stat().st_dev)}
    device, kind, source = _mount_under(folder)
    if kind in _FLEETING:
        return set()
    if kind == "zfs":
        return {source.partition("/")[0]}
    block = BLOCK_DEVICES / Path(source).resolve().name if source.startswith("/dev/") else None
    return {device, *(_whole_disks(block) if block and block.exists() else ())}


def is_attached(folder: Path) -> bool:
    """Whether the system takes it for a disk of this machine. Of any other, it tells nothing."""
    if not MOUNTS.exists():
        return False
    _device, kind, source = _mount_under(folder)
    return kind == "zfs" or (source.startswith("/dev/") and source != "/dev/fuse")


def _mount_under(folder: Path) -> tuple[str, str, str]:
    """Looks through a FUSE mount that only shows another folder, as bindfs or gocryptfs does."""
    _device, kind, source = mount = _mount_of(folder.resolve())
    if kind.partition(".")[0] == "fuse" and source.startswith("/") and Path(source).is_dir():
        return _mount_of(Path(source).resolve())
    return mount


def _mount_of(folder: Path) -> tuple[str, str, str]:
    """Of two mounts at one point, the later hides the earlier."""
    depth, found = 0, (str(folder.stat().st_dev), "", "")
    for line in MOUNTS.read_text(errors="surrogateescape").splitlines():
        mount, _dash, system = (part.split(" ") for part in line.partition(" - "))
        point = Path(_unescaped(mount[4]))
        if folder.is_relative_to(point) and len(point.parts) >= depth:
            depth, found = len(point.parts), (mount[2], system[0], _unescaped(system[1]))
    return found


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda it: chr(int(it[1], 8)), field)


def _whole_disks(block: Path) -> set[str]:
    block = block.resolve()
    if (block / "partition").exists():
        return _whole_disks(block.parent)
    return {disk for part in block.glob("slaves/*") for disk in _whole_disks(part)} or {block.name}
