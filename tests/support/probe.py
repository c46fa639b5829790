"""`framework ARGUMENTS`, which also evaluates each line of its input between frames, and writes back the result."""

import os
import pickle
import select
import sys
import traceback

import framework as fw
from framework.cli import main
from framework.platform.runner import Runner


def serve(runner, answers):
    tree = runner.tree
    if not select.select([0], [], [], 0)[0]:
        return
    source = os.read(0, 1 << 16).decode()
    if not source:  # the test has gone
        tree.quit()
        return
    names = {"fw": fw, "runner": runner, "tree": tree, "scene": tree.current_scene, "input": tree.input}
    try:
        try:
            code = compile(source, "<test>", "eval")
        except SyntaxError:
            code = compile(source, "<test>", "exec")
        result = eval(code, names)
        answer = pickle.dumps((True, repr(result) if isinstance(result, fw.Node) else result))
    except Exception:
        answer = pickle.dumps((False, traceback.format_exc()))
    answers.write(answer)
    answers.flush()


if __name__ == "__main__":
    answers, run = os.fdopen(int(sys.argv[1]), "wb"), Runner.run

    def run_and_serve(runner, *arguments):
        runner.stepped.connect(lambda _: serve(runner, answers))
        return run(runner, *arguments)

    Runner.run = run_and_serve
    sys.exit(main(sys.argv[2:]))
