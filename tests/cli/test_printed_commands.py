"""Commands that we print or show must run as they are, in cmd.exe as in sh."""

import re
import subprocess
import sys

import pytest

from framework.cli import main
from tests.docs.test_pages import ROOT

NAMES = ["plain", "My Game", "it's", "a&b (c)", "a,b=c;d", "%PATH%", "100%", "^$HOME!", "жук 🎮", "-x"]
FOR_CONTRIBUTORS = ("architecture.md", "performance.md")


@pytest.mark.parametrize("name", NAMES)
def test_the_systems_shell_reads_a_printed_path_as_it_is(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    assert main(["new", f"./{name}"]) == 0
    (word,) = set(re.findall(r"(?:framework run|pytest) (.*)", capsys.readouterr().out))
    script = "import os, sys; sys.exit(len(sys.argv) != 2 or sys.argv[1][0] == '-' or not os.path.isdir(sys.argv[1]))"
    subprocess.run(f'"{sys.executable}" -Sc "{script}" {word}', shell=True, check=True)


def test_the_guides_commands_use_nothing_that_cmd_lacks():
    pages = [each for each in (ROOT / "docs").glob("*.md") if each.name not in FOR_CONTRIBUTORS]
    text = "\n".join(each.read_text("utf-8") for each in (*pages, *(ROOT / "demo").rglob("*.py")))
    commands = re.findall(
        r"^ *(?:[A-Z_]+=\S* )?(?:framework (?:new|run|check|replay|freeze|import|edit|extract)|pip install)\b.*",
        text,
        re.M,
    )
    assert len(commands) > 15
    assert [each for each in commands if re.search(r" #|['$]|^ *\w+=|\\$", each)] == []
