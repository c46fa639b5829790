"""Runs the code in the docs.

A page's Python blocks run in order, in a new process in an empty folder. A block of any language that opens with a
comment naming a file is written to that file instead. Blocks marked `py` are fragments, and only have to compile.
"""

import re
import subprocess
import sys

from tests.support.backends import require

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|;|<!--) ([\w/.-]+\.\w+)(?: -->)?\n")
RUNNER = """
import pathlib, sys
for name, text in {steps!r}:
    if name:
        pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(name).write_text(text, encoding="utf-8")
    else:
        exec(compile(text, {page!r}, "exec"))
"""


def steps_of(text, page):
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        if name := FILE_NAME.match(code):
            yield name[1], code
        elif language == "python":
            yield None, "\n" * text.count("\n", 0, block.start(2)) + code  # so that tracebacks give the page's lines
        elif language == "py":
            compile(code, page, "exec")


def run_page(text, page, folder):
    script = RUNNER.format(steps=list(steps_of(text, page)), page=page)
    result = subprocess.run([sys.executable, "-"], input=script, cwd=folder, capture_output=True, encoding="utf-8")
    require("GraphicsError" not in result.stderr, "OpenGL")
    assert result.returncode == 0, result.stderr
