"""Runs the code in the docs.

A page's Python blocks run in order, in a new process in an empty folder. A block of any language that opens with a
comment naming a file is written to that file instead. Blocks marked `py` are fragments, and only have to compile.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.backends import require

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|<!--) ([\w/.-]+\.\w+)(?: -->)?\n")
RUNNER = """
import pathlib, sys
for name, text in {steps!r}:
    if name:
        pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(name).write_text(text, encoding="utf-8")
    else:
        exec(compile(text, {page!r}, "exec"))
"""


def steps_of(page):
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        if name := FILE_NAME.match(code):
            yield name[1], code
        elif language == "python":
            yield None, "\n" * text.count("\n", 0, block.start(2)) + code  # so that tracebacks give the page's lines
        elif language == "py":
            compile(code, str(page), "exec")


@pytest.mark.parametrize("page", [page for page in PAGES if list(steps_of(page))], ids=lambda page: page.name)
def test_the_code_runs(page, tmp_path):
    script = RUNNER.format(steps=list(steps_of(page)), page=str(page))
    result = subprocess.run([sys.executable, "-"], input=script, cwd=tmp_path, capture_output=True, encoding="utf-8")
    require("GraphicsError" not in result.stderr, "OpenGL")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", re.sub("`.*?`", "", prose)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor
