"""Commands that we print for people to paste."""

import re
import sys
from pathlib import PurePath


def shell_word(path: PurePath) -> str:
    """The path as one argument, for cmd.exe on Windows and for sh elsewhere."""
    text = path.as_posix()  # cmd.exe would read a last backslash as escaping the quote
    text = f"./{text}" if text.startswith("-") else text
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    if sys.platform == "win32":
        return '"' + text.replace("%", '"^%"') + '"'  # it expands %NAME% even between quotes
    import shlex

    return shlex.quote(text)
