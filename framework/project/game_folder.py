"""Each game's own folder in the player's config folder."""

from __future__ import annotations

import re
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize


def game_folder(game: str) -> Path:
    """The name's letters are for people. Its hash tells games apart, whatever a file system folds or reserves."""
    name = normalize("NFC", game)
    digest = sha256(name.encode(errors="surrogatepass")).hexdigest()[:12]
    return _root() / f"{_letters(name, 40)}+{digest}"


def earlier_game_folder(game: str) -> Path:
    """Where release 0.1.0 kept a game's files. Several games may share it, and none of today's folders is one."""
    return _root() / _letters(game, 60)


def _letters(game: str, most: int) -> str:
    return re.sub(r"[^\w -]", "_", game)[:most].strip() or "game"


def _root() -> Path:
    from platformdirs import user_config_path

    return user_config_path("framework", appauthor=False)
