"""The file of a slot. A player may type its name, and no two names may share a file on any system."""

from __future__ import annotations

import re
from unicodedata import normalize
from urllib.parse import unquote

FOLDER = "user://saves"
SUFFIX = ".save"
MAX_NAME_LENGTH = 60

_MAX_FILE_NAME_BYTES = 220
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *")


def path_of(name: str) -> str:
    name = normalize("NFC", name)
    letters = [each if _is_safe(each) else _escaped(each) for each in name]
    if _WINDOWS_DEVICE.fullmatch(name) or name.startswith(" "):
        letters[0] = _escaped(name[0])
    stem = "".join(letters)
    if not 0 < len(name) <= MAX_NAME_LENGTH or len(stem.encode()) > _MAX_FILE_NAME_BYTES:
        raise ValueError(f"a slot's name has 1 to {MAX_NAME_LENGTH} letters, or fewer outside ASCII: {name[:80]!r}")
    return f"{FOLDER}/{stem}{SUFFIX}"


def name_of(file_name: str) -> str | None:
    """None for a file that is no slot's."""
    try:
        name = normalize("NFC", unquote(file_name.removesuffix(SUFFIX), errors="surrogatepass"))
        return name if path_of(name) == f"{FOLDER}/{normalize('NFC', file_name)}" else None
    except ValueError:
        return None


def _is_safe(letter: str) -> bool:
    """Capitals are not, since Windows and macOS take them for small letters."""
    return letter in " -_" or (letter.isalnum() and letter == letter.casefold() == letter.upper().lower())


def _escaped(letter: str) -> str:
    return "".join(f"%{byte:02X}" for byte in letter.encode("utf-8", "surrogatepass"))
