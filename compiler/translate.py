"""Turns a module of plain typed Python into what Cython reads: the same lines, and a file of declarations."""

import ast
import re
from collections.abc import Iterator

from compiler.declarations import SCALARS, Module, c_functions, is_field, marks_of, parameters_of

# How a vector gets round its own `__setattr__`.
_FIELD_WRITES = {
    r'object\.__setattr__\((\w+), "(\w+)", (.*)\)$': r"\1.\2 = \3",
    r"object\.__new__\(([A-Z]\w+)\)": r"\1.__new__(\1)",
}


def translate(module: Module) -> tuple[str, str]:
    """The module's code, with every line where it was so that tracebacks are true; and its `.pxd`."""
    code = _Code(module)
    for statement in module.body:
        code.rewrite(statement)
    text = code.text()
    for pattern, replacement in _FIELD_WRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text, "\n".join(_declarations(module)) + "\n"


def _is_plain(call: ast.Call) -> bool:
    return not any(isinstance(each, ast.Starred) for each in call.args)


def _declarations(module: Module) -> Iterator[str]:
    yield "cimport cython"
    yield "from intrinsics cimport " + ", ".join(
        sorted({"flag", "get_slot", "set_metaclass", "unlock", *module.intrinsics})
    )
    for alias, (home, name) in module.imported.items():
        yield f"from {home.name} cimport {name} as {alias}"
    for kind in module.classes.values():
        base, inherited, fields = module.base_of(kind), module.inherited_fields(kind), module.fields_of(kind)
        if "final" in marks_of(kind):
            yield "@cython.final"
        yield f"cdef class {kind.name}{f'({base})' * bool(base)}:"
        yield "    pass"
        for name, c_type in sorted(fields.items(), key=lambda field: field[1] == "bint"):  # so that flags pack
            if name not in inherited:
                access = "" if name in ("__dict__", "__weakref__") else "public "
                yield f"    cdef {access}{c_type.replace('bint', 'flag')} {name}"
        for method in c_functions(kind.body):
            yield from (f"    {line}" for line in _signature(module, method))
    for statement in module.body:
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation) if name[0] == "_" and module.c_type(annotation) != "object":
                yield f"cdef {module.c_type(annotation)} {name}"
    for function in module.functions.values():
        yield from _signature(module, function)


def _signature(module: Module, function: ast.FunctionDef) -> Iterator[str]:
    if types := _local_types(module, function):
        yield _locals_decorator(types)
    parameters = parameters_of(function)
    required = len(parameters) - len(function.args.defaults)
    written = (
        f"{module.c_type(each.annotation)} {each.arg}{'=*' * (index >= required)}".removeprefix("object ")
        for index, each in enumerate(parameters)
    )
    yield f"cpdef {_return_type(module, function.returns)} {function.name}({', '.join(written)})"


def _return_type(module: Module, annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(items)) if all(ast.unparse(each) in SCALARS for each in items):
            return f"({', '.join(map(module.c_type, items))})"
    return module.c_type(annotation)


def _local_types(module: Module, function: ast.FunctionDef) -> dict[str, str]:
    annotated = (each for each in ast.walk(function) if isinstance(each, ast.AnnAssign))
    return {each.target.id: module.c_type(each.annotation) for each in annotated if isinstance(each.target, ast.Name)}


def _assigned_names(statement: ast.stmt) -> set[str]:
    """The parameters and local variables of the functions in it."""
    functions = (each for each in ast.walk(statement) if isinstance(each, ast.FunctionDef))
    parts = [part for function in functions for part in ast.walk(function)]
    stored = {each.id for each in parts if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    return stored | {each.arg for each in parts if isinstance(each, ast.arg)}


def _captured_names(function: ast.FunctionDef) -> set[str]:
    inside = (each for statement in function.body for each in ast.walk(statement))
    closures = [each for each in inside if isinstance(each, ast.Lambda | ast.GeneratorExp | ast.FunctionDef)]
    return {each.id for closure in closures for each in ast.walk(closure) if isinstance(each, ast.Name)}


def _functions_kept_by(function: ast.FunctionDef) -> list[ast.FunctionDef]:
    """The inner ones that its closure holds, as they hold it: all of a generator's, and those that a closure reads."""
    inside = [each for statement in function.body for each in ast.walk(statement)]
    is_generator = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inside)
    inner = (each for each in inside if isinstance(each, ast.FunctionDef))
    return [each for each in inner if is_generator or each.name in _captured_names(function)]


def _locals_decorator(types: dict[str, str]) -> str:
    written = (f"{name}={'cython.' * (c_type in SCALARS.values())}{c_type}" for name, c_type in types.items())
    return f"@cython.locals({', '.join(written)})"


class _Code:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._lines = [line.encode() for line in (module.text + "\n\n").split("\n")]  # `ast` counts in bytes
        self._edits: list[tuple[int, int, int, str]] = []
        # How to get at each imported C function as a Python object, for where it is passed on and not called.
        homes = {name: (home, name) for name, home in module.intrinsics.items()}
        homes |= {alias: (home.name, name) for alias, (home, name) in module.imported.items() if name in home.functions}
        self._c_functions = {
            alias: f"__import__('{home}', fromlist=['_']).{name}" for alias, (home, name) in homes.items()
        }

    def text(self) -> str:
        for row, start, end, text in sorted(self._edits, reverse=True):
            self._lines[row] = self._lines[row][:start] + text.encode() + self._lines[row][end:]
        return b"\n".join(self._lines).decode()

    def rewrite(self, statement: ast.stmt) -> None:
        module = self._module
        if isinstance(statement, ast.ImportFrom):
            self._drop_c_names(statement)
        elif isinstance(statement, ast.FunctionDef):
            self._type_function(statement, statement.name in module.functions, True)
        elif isinstance(statement, ast.ClassDef):
            is_native = statement.name in module.classes
            declared = list(c_functions(statement.body)) if is_native else []
            for method in statement.body:
                if isinstance(method, ast.FunctionDef):
                    self._type_function(method, method in declared, is_native)
            (self._rewrite_native if is_native else self._rewrite_ordinary)(statement)
        for name in _assigned_names(statement) & self._c_functions.keys():
            raise SyntaxError(f"{module.name}: a variable hides the imported function {name}; rename it")
        called = {each.func for each in ast.walk(statement) if isinstance(each, ast.Call) and _is_plain(each)}
        for each in ast.walk(statement):
            match each:
                case ast.Name(name, ast.Load()) if name in self._c_functions and each not in called:
                    self._replace(each, self._c_functions[name])
                case ast.Attribute(ast.Name(name), member, ast.Load()) if each not in called and self._is_method(each):
                    self._replace(each, f"getattr({name}, {member!r})")  # Cython would wrap it with the wrong signature
                case ast.Call(ast.Name("hypot"), [_, last]) if each.func in called and "hypot" in module.intrinsics:
                    end = last.end_col_offset or 0
                    self._edits.append(((last.end_lineno or 0) - 1, end, end, ", 0.0"))
                case ast.FunctionDef(decorator_list=[ast.Name("constructor") as mark]):
                    self._replace_line(mark.lineno - 1, "")
                case ast.Call(ast.Subscript(ast.Name(name)) as generic) if module.native_class(name):
                    self._replace(generic, name)  # Cython would take `Signal[int]` for an array

    def _is_method(self, attribute: ast.Attribute) -> bool:
        """Whether it names one through a native class, as `Vector2.length` does."""
        return bool(self._module.native_class(ast.unparse(attribute.value))) and not attribute.attr.isupper()

    def _drop_c_names(self, statement: ast.ImportFrom) -> None:
        """The declarations import those."""
        dropped = {*self._module.imported, *self._module.intrinsics}
        kept = [each for each in statement.names if (each.asname or each.name) not in dropped]
        written = ast.unparse(ast.ImportFrom(statement.module, kept, 0)) if kept else "pass"
        self._replace(statement, f"{written}; import cython" if statement.module == "__future__" else written)

    def _type_function(self, function: ast.FunctionDef, is_declared: bool, has_typed_parameters: bool) -> None:
        types = _local_types(self._module, function)
        if has_typed_parameters:
            given = {each.arg: self._module.c_type(each.annotation) for each in parameters_of(function)}
            captured = _captured_names(function)  # Cython loses a typed parameter that a closure reads
            types |= {name: c_type for name, c_type in given.items() if c_type != "object" and name not in captured}
        if types and not is_declared:
            self._decorate(function, _locals_decorator(types))
        for inner in _functions_kept_by(function):  # the garbage collector cannot break a cycle through a C function
            self._decorate(inner, "@cython.binding(True)")

    def _decorate(self, function: ast.FunctionDef, decorator: str) -> None:
        row = min([function.lineno, *(each.lineno for each in function.decorator_list)]) - 1
        line = " " * function.col_offset + decorator
        if self._lines[row - 1].strip():
            self._edits.append((row, 0, 0, line + "\n"))  # with no blank line to use, the rest move down
        else:
            self._replace_line(row - 1, line)

    def _rewrite_native(self, kind: ast.ClassDef) -> None:
        types = set(self._module.fields_of(kind).values())
        option = "@cython.freelist(64)" if types <= set(SCALARS.values()) and "final" in marks_of(kind) else ""
        if kind.name in types:  # letting go of a long chain of them must not overflow C's stack
            option = "@cython.trashcan(True)"
        self._replace_line(kind.decorator_list[0].lineno - 2, option)
        for mark in kind.decorator_list:
            self._replace_line(mark.lineno - 1, "@cython.cclass" * (ast.unparse(mark) == "native"))
        self._replace_line(kind.lineno - 1, f"class {kind.name}({self._module.base_of(kind)}):".replace("()", ""))
        for statement in kind.body:
            if isinstance(statement, ast.AnnAssign) and statement.value and not is_field(statement):
                if "ClassVar" not in ast.unparse(statement.annotation):
                    raise SyntaxError(f"{self._module.path}:{statement.lineno}: give this field its value in __init__")
            elif isinstance(statement, ast.AnnAssign) or ast.unparse(statement).startswith("__slots__"):
                self._replace(statement, "pass")
        # As Python's own classes do, it takes new attributes, type arguments if it is generic, and a metaclass.
        finish = f"unlock({kind.name})"
        if any(ast.unparse(base).startswith("Generic[") for base in kind.bases):
            finish += f"; {kind.name}.__class_getitem__ = classmethod(type(list[int]))"
        for keyword in kind.keywords:
            finish += f"; set_metaclass({kind.name}, {ast.unparse(keyword.value)}); {kind.name}.__module__ = __name__"
        self._replace_line(kind.end_lineno or 0, finish)

    def _rewrite_ordinary(self, kind: ast.ClassDef) -> None:
        """Its methods act as Python's do, and `self.state` has the native class that its body annotates that with."""
        self._replace_line(
            min([kind.lineno, *(each.lineno for each in kind.decorator_list)]) - 2, "@cython.binding(True)"
        )
        fields = (each for each in kind.body if isinstance(each, ast.AnnAssign) and each.value is None)
        types = {ast.unparse(each.target): ast.unparse(each.annotation) for each in fields}
        types = {name: written for name, written in types.items() if self._module.native_class(written)}
        for each in ast.walk(kind):
            match each:
                case ast.Attribute(ast.Name("self"), name, ast.Load()) if name in types:
                    self._replace(each, f"cython.cast({types[name]}, get_slot(self, {name!r}), typecheck=True)")

    def _replace(self, node: ast.stmt | ast.expr, text: str) -> None:
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        end = node.end_col_offset if first == last else len(self._lines[first])
        self._edits.append((first, node.col_offset, end or 0, text))
        for row in range(first + 1, last + 1):
            self._replace_line(row, "")

    def _replace_line(self, row: int, text: str) -> None:
        self._edits.append((row, 0, len(self._lines[row]), text))
