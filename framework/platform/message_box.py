"""The system's own message box, which needs no OpenGL."""

import ctypes
import os
import shutil
import subprocess
import sys

_ERROR_ICON, _IN_FRONT = 0x10, 0x10000
_ALERT = "display alert (item 1 of texts) message (item 2 of texts) as critical"


def show_error(title: str, text: str) -> None:
    """On Windows it waits for the player. Elsewhere another program shows it, which outlives this one."""
    text = text.replace("\0", "").encode(errors="replace").decode()
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, title, _ERROR_ICON | _IN_FRONT)
        return
    commands = (
        ["osascript", "-e", "on run texts", "-e", _ALERT, "-e", "end run", "--", title, text],
        ["zenity", "--error", "--no-markup", f"--title={title}", f"--text={text}"],
        ["kdialog", "--title", title, "--error", text],
        ["xmessage", "-center", "-title", title, text],
    )
    if command := next((each for each in commands if shutil.which(each[0])), None):
        # PyInstaller points this variable at the game's own libraries, which the desktop's programs cannot use.
        environment = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
        subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
