"""Babel has 35 MB of facts about a thousand locales. `framework freeze` says which of them a game needs."""

import os
from pathlib import Path

import babel
from babel.core import get_global

_folder, _parents = Path(babel.__file__).parent, get_global("parent_exceptions")
_needed = os.environ.get("FRAMEWORK_FROZEN_LANGUAGES", "").split()  # with a spec file of the game's own, all go in
_languages = {"root", "en", *_needed}
_languages |= {parent.split("_")[0] for child, parent in _parents.items() if child.split("_")[0] in _languages}

hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]  # which its data names
datas = [(str(_folder / "global.dat"), "babel")]
datas += [
    (str(each), "babel/locale-data")
    for each in _folder.glob("locale-data/*.dat")
    if each.stem.split("_")[0] in _languages or not _needed
]
