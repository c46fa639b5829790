"""Writes docs/reference/ from the source: python -m tests.docs.reference"""

import ast
import inspect
import re
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

import framework

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "docs" / "reference"
PACKAGES = [import_module(f"framework.{name}") for name in (*framework._PACKAGES, "gym")]
HOOKS = {"_enter_tree", "_ready", "_exit_tree", "_pre_process", "_physics_process", "_process", "_post_process"}
HOOKS |= {"_input", "_gui_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input", "_draw"}
PUBLIC = {id(getattr(package, name)): (package, name) for package in PACKAGES for name in package.__all__}


@cache
def statements_of(file):
    return ast.parse(Path(file).read_text(encoding="utf-8")).body


def source_of(module):
    """A compiled module's `__file__` is a library."""
    path = ROOT / module.replace(".", "/")
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def definition(thing):
    statements = statements_of(source_of(thing.__module__))
    return [each for each in statements if getattr(each, "name", None) == thing.__name__][-1]


def signature(function):
    arguments = re.sub(r"^(self|cls)(: \w+)?(, |$)", "", ast.unparse(function.args))
    returns = ast.unparse(function.returns) if function.returns else "None"
    return f"({arguments}){'' if returns == 'None' else f' -> {returns}'}"


def attributes(statements):
    """Each assignment's name, its value or type, and the string that follows it."""
    for statement, following in zip_longest(statements, statements[1:]):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            note = following.value if isinstance(following, ast.Expr) else None
            for target in getattr(statement, "targets", None) or [statement.target]:
                if isinstance(target, ast.Name) or ast.unparse(target).count(".") == 1:
                    text = note.value if isinstance(note, ast.Constant) else ""
                    yield ast.unparse(target).removeprefix("self."), statement, inspect.cleandoc(text)


def describe(name, statement, is_default):
    """Declared properties, such as `Property(default, ...)`, show their default."""
    value = statement.value
    if isinstance(value, ast.Call) and ast.unparse(value.func).partition("[")[0] == "Property":
        value = value.args[0]
    if value is not None and (kind := ast.unparse(value).partition("Signal[")[2]):
        return f"signal {name}({kind.removesuffix(']()').removeprefix('()')})"
    shown = f"{name}: {ast.unparse(statement.annotation)}" if isinstance(statement, ast.AnnAssign) else name
    text = "" if value is None or not is_default else ast.unparse(value)
    return f"{shown} = {text}" if 0 < len(text) < 40 and not text.startswith("_") else shown


def own_members(kind):
    """Name -> (how it is written, its docstring, whether it needs one)."""
    body, members = definition(kind).body, {}
    for statements, is_default in (body, True), *((each.body, False) for each in body if is_constructor(each)):
        for name, statement, note in attributes(statements):
            if name.isidentifier() and (is_default or "self." in ast.unparse(statement).partition("=")[0]):
                members.setdefault(name, (describe(name, statement, is_default), note, False))
    for name in members:
        if method := getattr(vars(kind).get(name), "__wrapped__", None):  # it is delegated to an object that it owns
            members[name] = own_members(method.__globals__[method.__qualname__.partition(".")[0]])[name]
    for function in (each for each in body if isinstance(each, ast.FunctionDef)):
        marks = " ".join(map(ast.unparse, function.decorator_list))
        if "setter" not in marks and "overload" not in marks:
            shown = (
                f": {ast.unparse(function.returns)}"
                if "property" in marks or "Reserved" in marks
                else signature(function)
            )
            note = ast.get_docstring(function) or inherited_note(kind, function.name)
            members[function.name] = function.name + shown, note, True
    for name in members.keys() & vars(kind).keys():  # a method that is written in another module
        if inspect.isfunction(method := vars(kind)[name]) and method.__qualname__ == name:
            members[name] = name + signature(definition(method)), ast.get_docstring(definition(method)), True
    for name, method in vars(kind).items():  # the pairs that get and set a field of a list's items
        if inspect.isfunction(method) and method.__qualname__.startswith("Fields."):
            members[name] = f"{name}({', '.join(list(inspect.signature(method).parameters)[1:])})", method.__doc__, True
    return members


def is_constructor(statement):
    return getattr(statement, "name", None) in ("__init__", "__new__")


def inherited_note(kind, name):
    notes = (vars(base)[name].__doc__ for base in kind.__mro__[1:] if name in vars(base))
    return inspect.cleandoc(next(filter(None, notes), ""))


def members_of(kind):
    """Its own, and those of the bases that have no entry of their own."""
    listed = {base for each in kind.__mro__[1:] if id(each) in PUBLIC for base in each.__mro__}
    members = {}
    for base in reversed(kind.__mro__):
        if base not in listed and base.__module__.startswith("framework"):
            members |= own_members(base)
    is_new_hook = HOOKS.__contains__ if kind.__name__ in ("Node", "CanvasItem", "Control") else lambda _: False
    return {name: each for name, each in members.items() if not name.startswith("_") or is_new_hook(name)}


def note_of(package, name):
    thing = getattr(package, name)
    if inspect.isclass(thing) or inspect.isroutine(thing):
        return ast.get_docstring(definition(thing)) or ""
    files = sorted(Path(package.__file__).parent.rglob("*.py"))
    return next(
        (note for file in files for each, _, note in attributes(statements_of(file)) if each == name and note), ""
    )


def undocumented():
    for package, name in PUBLIC.values():
        if not note_of(package, name):
            yield name
        if inspect.isclass(kind := getattr(package, name)):
            yield from (f"{name}.{each}" for each, (_, note, is_due) in members_of(kind).items() if is_due and not note)


def entry(package, name):
    thing, lines = getattr(package, name), [f"## {name}", ""]
    if inspect.isroutine(thing):
        lines += [f"`{name}{signature(definition(thing))}`", ""]
    elif inspect.isclass(thing):
        if constructors := list(filter(is_constructor, definition(thing).body)):
            lines += [f"`{name}{signature(constructors[-1]).partition(' -> ')[0]}`", ""]
        if base := next((PUBLIC[id(each)] for each in thing.__mro__[1:] if id(each) in PUBLIC), None):
            lines += [f"Inherits [{base[1]}]({page_name(base[0])}#{base[1].lower()}).", ""]
    lines += [note_of(package, name), ""]
    if inspect.isclass(thing) and issubclass(thing, Enum):
        lines += [" ".join(f"`{each}`" for each in thing.__members__), ""]
    elif inspect.isclass(thing) and (members := members_of(thing)):
        lines += [f"- `{shown}` {' '.join(note.split())}".rstrip() for shown, note, _ in members.values()] + [""]
    return lines


def page_name(package):
    return f"{package.__name__.rpartition('.')[2]}.md"


def pages():
    index = ["# Reference", "", "Generated from the source by `python -m tests.docs.reference`.", ""]
    for package in PACKAGES:
        names = sorted(package.__all__)
        links = ", ".join(f"[{name}]({page_name(package)}#{name.lower()})" for name in names)
        index += [f"## {package.__name__}", "", links, ""]
        body = [line for name in names for line in entry(package, name)]
        yield page_name(package), "\n".join([f"# {package.__name__}", "", package.__doc__, "", *body])
    yield "README.md", "\n".join(index)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, text in pages():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
