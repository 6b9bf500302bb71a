"""The frames of Feig's host protocol, for the driver and the simulated readers alike."""

from binascii import crc_hqx
from collections.abc import Collection

INVENTORY, RF_RESET = 0xB0, 0x69
BEGIN, GO_ON = b"\x01\x00", b"\x01\x80"
OK, NO_TAGS, RF_ERROR, RF_WARNING, OVERFLOW, MORE = 0x00, 0x01, 0x83, 0x84, 0x93, 0x94
ISO_15693 = 0x03
HEADER, CRC, TAG = 3, 2, 10
TAGS_IN_A_FRAME = 24

_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def frame(address: int, command: int, data: bytes = b"") -> bytes:
    body = bytes([HEADER + len(data) + CRC, address, command]) + data
    return body + _crc(body)


def is_whole(candidate: bytes) -> bool:
    return len(candidate) == candidate[0] and candidate[-CRC:] == _crc(candidate[:-CRC])


def inventory(address: int, tags: Collection[str], status: int = OK) -> list[bytes]:
    """The frames that list these tags. The last has the status."""
    frames, left = [], [bytes([ISO_15693, 0]) + bytes.fromhex(tag) for tag in tags]
    while left:
        part, left = left[:TAGS_IN_A_FRAME], left[TAGS_IN_A_FRAME:]
        data = bytes([MORE if left else status, len(part)]) + b"".join(part)
        frames.append(frame(address, INVENTORY, data))
    return frames or [frame(address, INVENTORY, bytes([NO_TAGS]))]


def tags_in(data: bytes) -> frozenset[str] | None:
    """The tags in an inventory's answer, or None if it is an error or its count is wrong."""
    status, listed = data[0], data[2:]
    if status == NO_TAGS:
        return frozenset()
    has_records = status in (OK, MORE, RF_WARNING, RF_ERROR, OVERFLOW) and len(data) > 1
    if not has_records or len(listed) != data[1] * TAG:
        return None
    return frozenset(listed[at + 2 : at + TAG].hex().upper() for at in range(0, len(listed), TAG))


def _crc(body: bytes) -> bytes:
    """Feig's checksum. The library's has the same polynomial, with each byte's bits reversed."""
    return crc_hqx(body.translate(_MIRRORED), 0xFFFF).to_bytes(2).translate(_MIRRORED)
