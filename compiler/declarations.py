"""Reads the kernel's annotations, and says which C types, fields and functions they stand for."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from compiler.intrinsics import INTRINSICS
from framework.kernel import stamp_of

MARK = "\n# kernel\nfrom __future__ import annotations\n"
SCALARS = {"float": "double", "int": "Py_ssize_t", "bool": "bint"}
CONTAINERS = ("list", "dict", "set", "bytearray")


class Kernel(dict[str, "Module"]):
    """The modules to compile, by name."""

    def __init__(self, root: Path) -> None:
        for file in sorted(root.glob("framework/**/*.py")):
            if MARK in (text := file.read_text("utf-8")):
                module = Module(self, file.relative_to(root).as_posix(), text, stamp_of(str(file)))
                self[module.name] = module

    def dependencies(self, name: str) -> list[str]:
        """The modules whose declarations this one is compiled against."""
        found = [name]
        for each in found:
            found += sorted({home.name for home, _ in self[each].imported.values()} - set(found))
        return found[1:]


class Module:
    def __init__(self, kernel: Kernel, path: str, text: str, stamp: str) -> None:
        self.kernel, self.path, self.text, self.stamp = kernel, path, text, stamp
        self.name = path.removesuffix(".py").replace("/", ".")
        self.body = ast.parse(text).body
        self.classes = {
            each.name: each for each in self.body if isinstance(each, ast.ClassDef) and "native" in marks_of(each)
        }
        self.functions = {each.name: each for each in c_functions(self.body)}
        self.intrinsics = {
            alias.name: str(statement.module)
            for statement in self.body
            if isinstance(statement, ast.ImportFrom)
            for alias in statement.names
            if alias.name in INTRINSICS.get(str(statement.module), ())
        }

    @cached_property
    def imported(self) -> dict[str, tuple[Module, str]]:
        """The C classes and functions that it imports at run time, from their modules or their packages."""
        return {
            alias.asname or alias.name: (home, alias.name)
            for statement in self.body
            if isinstance(statement, ast.ImportFrom)
            for alias in statement.names
            for home in self.kernel.values()
            if f"{home.name}.".startswith(f"{statement.module}.") and alias.name in home.classes | home.functions
        }

    def native_class(self, name: str) -> tuple[Module, ast.ClassDef] | None:
        home, name = self.imported.get(name, (self, name))
        return (home, home.classes[name]) if name in home.classes else None

    def c_type(self, annotation: ast.expr | None) -> str:
        match annotation:
            case ast.Name(name) if name in SCALARS:
                return SCALARS[name]
            case ast.Name(name) | ast.Subscript(ast.Name(name)) if name in CONTAINERS or self.native_class(name):
                return name
            case ast.Subscript(ast.Name("memoryview"), ast.Name("float" | "int" as name)):
                return f"{SCALARS[name]}[::1]"
            case ast.Subscript(ast.Name("Final"), inner):
                return self.c_type(inner)
            case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)) if self.c_type(inner) not in SCALARS.values():
                return self.c_type(inner)
        return "object"

    def base_of(self, kind: ast.ClassDef) -> str:
        names = (ast.unparse(base).partition("[")[0] for base in kind.bases)
        return next(filter(self.native_class, names), "")

    def fields_of(self, kind: ast.ClassDef) -> dict[str, str]:
        """Its bases' and its own: those that its body annotates, and those that `__init__` assigns."""
        fields = self.inherited_fields(kind)
        for name, c_type in self._own_fields(kind):
            fields.setdefault(name, c_type)
        return fields

    def inherited_fields(self, kind: ast.ClassDef) -> dict[str, str]:
        base = self.native_class(self.base_of(kind))
        return base[0].fields_of(base[1]) if base else {}

    def _own_fields(self, kind: ast.ClassDef) -> Iterator[tuple[str, str]]:
        for statement in filter(is_field, kind.body):
            assert isinstance(statement, ast.AnnAssign)
            yield ast.unparse(statement.target), self.c_type(statement.annotation)
        for constructor in kind.body:
            if isinstance(constructor, ast.FunctionDef) and constructor.name == "__init__":
                known = {each.arg: self.c_type(each.annotation) for each in parameters_of(constructor)}
                for each in ast.walk(constructor):
                    match each:
                        case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation):
                            yield name, self.c_type(annotation)
                        case ast.Assign(targets, value):
                            for target in targets:
                                yield from self._assigned(target, value, known)

    def _assigned(self, target: ast.expr, value: ast.expr, known: dict[str, str]) -> Iterator[tuple[str, str]]:
        match target, value:
            case ast.Tuple(targets), ast.Tuple(values):
                for each, part in zip(targets, values, strict=True):
                    yield from self._assigned(each, part, known)
            case ast.Attribute(ast.Name("self"), name), ast.Constant(constant) | ast.UnaryOp(_, ast.Constant(constant)):
                yield name, SCALARS.get(type(constant).__name__, "object")
            case ast.Attribute(ast.Name("self"), name), ast.Name(parameter):
                yield name, known.get(parameter, "object")
            case ast.Attribute(ast.Name("self"), name), ast.Call(called):
                yield name, self.c_type(called)
            case ast.Attribute(ast.Name("self"), name), _:
                yield name, "object"


def marks_of(definition: ast.ClassDef | ast.FunctionDef) -> set[str]:
    return set(map(ast.unparse, definition.decorator_list))


def parameters_of(function: ast.FunctionDef) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def is_field(statement: ast.stmt) -> bool:
    """C starts every field at nothing, so that is the only default that one can have."""
    if not isinstance(statement, ast.AnnAssign) or "ClassVar" in ast.unparse(statement.annotation):
        return False
    return statement.value is None or ast.unparse(statement.value) in ("None", "False", "0", "0.0")


def c_functions(body: list[ast.stmt]) -> Iterator[ast.FunctionDef]:
    """Those that compiled code can call directly. The rest are compiled too, but are called through Python."""
    closures = ast.Lambda, ast.GeneratorExp, ast.FunctionDef, ast.Yield, ast.YieldFrom, ast.ClassDef
    for function in body:
        if isinstance(function, ast.FunctionDef) and not function.name.startswith("__"):
            is_plain = not (function.args.vararg or function.args.kwarg or function.args.kwonlyargs)
            inside = (each for statement in function.body for each in ast.walk(statement))
            if is_plain and marks_of(function) <= {"constructor"} and not any(isinstance(e, closures) for e in inside):
                yield function
