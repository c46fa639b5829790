"""Commands that we print for people to paste."""

import re
import sys
from pathlib import PurePath


def shell_word(path: PurePath) -> str:
    """The path as one argument, for cmd.exe on Windows and for sh elsewhere."""
    text = path.as_posix()  # a last backslash would escape the quote
    text = f"./{text}" if text.startswith("-") else text
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    if sys.platform == "win32":
        # It expands %NAME% even between quotes, but not %"N"AME%, and the program drops the quotes.
        return '"' + re.sub(r"%(\w)(?=.*%)", r'%"\1"', text) + '"'
    import shlex

    return shlex.quote(text)
