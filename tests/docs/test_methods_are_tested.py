import inspect
import re

from tests.docs import reference

# `.name`, `name(` or `"name"`: a word in a comment or in the name of a test does not count.
USE = re.compile(r'(?<=\.)\w+|\b\w+(?=\()|(?<=")\w+(?=")')
TESTS = reference.ROOT / "tests"


def documented_routines():
    for package, name in reference.PUBLIC.values():
        if inspect.isclass(thing := getattr(package, name)):
            for member, (shown, _, _) in reference.members_of(thing).items():
                if shown.startswith(f"{member}(") or inspect.isfunction(getattr(thing, member, None)):
                    yield f"{name}.{member}"
        elif inspect.isroutine(thing):
            yield name


def test_every_method_and_function_in_the_reference_is_named_by_a_test():
    files = [each for pattern in ("*.py", "*_in_godot.txt", "*.jsonl") for each in TESTS.rglob(pattern)]
    tests = [each for each in files if each.relative_to(TESTS).parts[0] not in ("benchmarks", "release")]
    used = {name for each in tests for name in USE.findall(each.read_text(encoding="utf-8"))}
    unnamed = [each for each in documented_routines() if each.rpartition(".")[2] not in used]
    assert not unnamed, f"no test names {', '.join(unnamed)}"
