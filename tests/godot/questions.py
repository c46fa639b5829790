"""Questions in Python, with real Godot's answers. To fill those in: python -m tests.godot.questions FILE..."""

import ast
import json
import sys
from functools import partial
from itertools import pairwise
from math import inf, nan, pi
from pathlib import Path
from typing import NamedTuple

import pytest

import framework as fw
from tests.godot.record import HERE, play_in_godot
from tests.support.ui import heard


def slide(body, velocity, ticks):
    for _ in range(ticks):
        body.velocity = velocity
        body.move_and_slide()
        body.get_tree().step(1 / 60)


def results(node, methods):
    return [getattr(node, each)() for each in methods.split()]


GLOBALS = {"PI": pi, "INF": inf, "NAN": nan, "heard": heard, "slide": slide, "results": results}
ALWAYS_SO_IN_GODOT = "built_in_theme", "allow_unclosed_tags"


class Question(NamedTuple):
    line: int
    code: str
    answer: str


def read(path):
    """A heading starts a set-up, which runs afresh before each `?` line below it. A `=` line is Godot's answer."""
    set_up = []
    for number, (line, following) in enumerate(pairwise([*path.read_text(encoding="utf-8").splitlines(), ""]), 1):
        if line.startswith("## "):
            set_up = []
        elif line.startswith("? "):
            yield Question(number, "\n".join([*set_up, line[2:]]), following[2:])
        elif not line.startswith("= "):
            set_up.append(line)


def each_question(test_file, name):
    """Parametrises a test's `question` with those of a file beside it."""
    questions = list(read(Path(test_file).with_name(name)))
    return pytest.mark.parametrize("question", questions, ids=[f"{name}:{each.line}" for each in questions])


def check(question, within=2e-4):
    """Fails unless we answer as Godot did."""
    tree, code = fw.SceneTree(), ast.parse(question.code)
    names = {each.id: getattr(fw, each.id) for each in ast.walk(code) if getattr(each, "id", "") in fw.__all__}
    driver = fw.Driver(tree)
    names |= GLOBALS | {"tree": tree, "root": tree.root, "input_map": tree.input_map}
    names |= {"frames": driver.step, "tap": driver.tap, "write": driver.type, "click": driver.click}
    exec(ast.unparse(code.body[:-1]), names)
    ours = flat(eval(ast.unparse(code.body[-1]), names))
    near = partial(pytest.approx, abs=within, rel=1e-4)
    godots = [near(each) if type(each) in (int, float) else each for each in json.loads(question.answer)]
    assert ours == godots, question.code.splitlines()[-1]


def flat(value):
    """As a list of numbers, truths, texts and Nones. A node stands as its name."""
    if value is None or isinstance(value, int | float | str):
        return [value]
    return [value.name] if isinstance(value, fw.Node) else [part for each in value for part in flat(each)]


class ToGDScript(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Name(json.dumps(node.value))

    def visit_Attribute(self, node):
        member = getattr(getattr(fw, getattr(node.value, "id", ""), None), node.attr, None)
        return ast.Constant(int(member)) if isinstance(member, int) else self.generic_visit(node)

    def visit_Call(self, node):
        self.generic_visit(node)
        name = getattr(node.func, "id", "")
        if isinstance(kind := getattr(fw, name, None), type) and issubclass(kind, fw.Object):
            given = (each for each in node.keywords if each.arg not in ALWAYS_SO_IN_GODOT)
            properties = ", ".join(f'"{each.arg}": {ast.unparse(each.value)}' for each in given)
            return ast.Name(f"make({name}.new(), {{{properties}}})")
        if getattr(node.func, "attr", "") == "add_child":
            return ast.Call(ast.Name("add"), [node.func.value, *node.args], [])
        return ast.Await(node) if name in ("frames", "slide", "tap", "write", "click") else node


def in_gdscript(code):
    """The lines of a function's body."""
    *steps, last = ToGDScript().visit(ast.parse(code)).body
    declared = {each.id for step in steps for each in getattr(step, "targets", ()) if isinstance(each, ast.Name)}
    return [*(f"var {name}" for name in declared), *map(ast.unparse, steps), f"return {ast.unparse(last)}"]


def main(*files):
    questions = [(path, question) for path in map(Path, files) for question in read(path)]
    answers = play_in_godot([in_gdscript(question.code) for _, question in questions], HERE / "questions.gd")
    for (path, question), answer in reversed(list(zip(questions, answers, strict=True))):
        lines = path.read_text(encoding="utf-8").splitlines()
        is_answered = "".join(lines[question.line :]).startswith("= ")
        lines[question.line : question.line + is_answered] = [f"= {json.dumps(answer, ensure_ascii=False)}"]
        path.write_text("\n".join([*lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
