"""Names and messages reach a terminal as text."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

import framework as fw
from framework.cli import main
from framework.core.terminal import get_logger, printable, say

NASTY = "A\x1b[2J\x07\x9b\u202e\u2066\u2028\r\nFORGED"
SPELLED = r"A\x1b[2J\x07\x9b\u202e\u2066\u2028\r\nFORGED"


def is_plain(text):
    return all(line.isprintable() and not line.startswith("FORGED") for line in text.split("\n"))


@pytest.mark.parametrize("name", ["Жук", "田中\u3000太郎", "می\u200cخواهم", "👨\u200d👩\u200d👧", "a\xa0b", "C:\\new"])
def test_real_names_stay_as_they_are(name):
    assert printable(name) == name


def test_what_steers_a_terminal_is_spelled_out_once():
    assert printable(NASTY) == printable(SPELLED) == SPELLED
    assert printable("\udc9b") == r"\udc9b"  # an undecodable byte of a file's name


def test_a_terminal_may_lack_a_letter_or_be_gone(monkeypatch):
    class Gone(io.StringIO):
        def write(self, text):
            raise OSError("the terminal was closed")

    say("lost", file=Gone())
    monkeypatch.setattr(sys, "stdout", narrow := io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n"))
    fw.Node(name="Zoë Ж").print_tree_pretty()
    assert narrow.buffer.getvalue() == b"Zo\xeb \\u0416 (Node)\n"


def test_a_nodes_name_in_the_tree_in_errors_and_in_traces(driver, capsys):
    class Taker(fw.Node):
        def _input(self, event):
            self.get_viewport().set_input_as_handled()

    traces = []
    node = driver.tree.root.add_child(Taker(name=NASTY))
    driver.tree.input_traced.connect(traces.append)
    driver.tap("a")
    node.print_tree_pretty()
    with pytest.raises(fw.UnknownNameError) as raised:
        node.get_node(NASTY)
    for text in (capsys.readouterr().out, repr(node), str(traces[0]), str(raised.value)):
        assert SPELLED in text and is_plain(text)


def test_nothing_in_the_framework_prints_or_logs_by_another_way():
    sources = (file for file in Path(fw.__file__).parent.rglob("*.py") if file.name != "terminal.py")
    pattern = re.compile(r'(?<![\w.`])print\(|getLogger\("framework')
    assert not [file.name for file in sources if pattern.search(file.read_text("utf-8"))]


def test_a_log_and_its_traceback(caplog):
    get_logger().warning("100%% %s", NASTY, exc_info=ValueError(NASTY))
    assert f"100% {SPELLED}" in caplog.text and "ValueError: A\\x1b" in caplog.text and is_plain(caplog.text)


def test_a_recordings_name(tmp_path, capsys, tree):
    (tmp_path / "project.yaml").write_text("name: G")
    tree.root.title = NASTY
    with fw.Recorder(tree, tmp_path / "a.rec"):
        tree.step()
    assert main(["replay", str(tmp_path / "a.rec"), str(tmp_path), "--headless"]) == 2
    assert SPELLED in (text := capsys.readouterr().err) and is_plain(text)


def test_saved_bindings_and_the_command_line(tmp_path, capsys):
    (tmp_path / "project.yaml").write_text("name: Saved names")
    file = fw.load_project(tmp_path).saved_bindings_file
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"version": 1, "changes": [{"action": NASTY, "bindings": [NASTY]}]}))
    assert main(["check", str(tmp_path)]) == 0 and main(["check", NASTY]) == 2
    with pytest.raises(SystemExit):
        main(["run", "--frames", NASTY])
    text = "".join(capsys.readouterr())
    assert text.count(SPELLED) >= 4 and is_plain(text)


def test_the_traceback_of_a_game_that_fails(framework, tmp_path):
    (tmp_path / "project.yaml").write_text("main_scene: failing:Main")
    source = f"import framework as fw\nclass Main(fw.Node):\n    def _ready(self): raise OSError({NASTY!a})"
    (tmp_path / "failing.py").write_text(source)
    done = framework("run", "--headless")
    assert done.returncode == 1 and "in _ready" in done.stderr and "OSError: A\\x1b" in done.stderr
    assert is_plain(done.stderr)
