"""The languages that players may choose from."""

from contextlib import suppress
from pathlib import Path

from django.conf.locale import LANG_INFO

#: Each by its own name. Their catalogues are in tables/locale.
SHIPPED = {"en": "English", "es": "Español", "zh-hans": "简体中文"}


def languages(default: str, own_folder: Path) -> list[tuple[str, str]]:
    """Those that ship, the casino's default, and any for which it has compiled a catalogue."""
    codes = [*SHIPPED, default]
    with suppress(OSError):
        own = sorted(own_folder.glob("*/LC_MESSAGES/django.mo"))
        codes += [file.parents[1].name.lower().replace("_", "-") for file in own]
    return [(code, _own_name(code)) for code in dict.fromkeys(codes)]


def _own_name(code: str) -> str:
    name = SHIPPED.get(code) or str(LANG_INFO.get(code, {}).get("name_local", code))
    return name[:1].upper() + name[1:]
