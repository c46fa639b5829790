"""Writes the Python for what a GDScript file declares. Each method keeps its GDScript in comments, to be ported."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from textwrap import dedent

from framework.core.property_list import properties_of
from framework.core.subclassing import LEFT_TO_GAMES
from framework.core.terminal import printable
from framework.project.godot.names import godot_classes
from framework.project.godot.scripts import has_usual_name, python_file_of
from framework.project.porting.constants import MATH_TYPES, Constant, constant, literal
from framework.project.porting.gdscript import TEXT, Enumeration, Function, Outline, Variable, split
from framework.project.porting.scripts import Scripts, engine_class, free_name, members_of

_SIMPLE_TYPES = {"int": "int", "float": "float", "bool": "bool", "String": "str", "StringName": "str", "void": "None"}
_PACKED = {"Byte": "int", "Int32": "int", "Int64": "int", "Float32": "float", "Float64": "float"}
_EMPTY = {"int": "0", "float": "0.0", "bool": "false", "str": '""', "list": "[]", "dict": "{}", "fw.NodePath": '^""'}
_PATH_BELOW = re.compile(r"""(?:\$|(?=%))(%?)(?:([\w/%]+)|["']([\w %][\w/% -]*)["'])(?: as \w+)?""")
_NEVER_CALLED = ("_notification", "_get", "_set", "_get_property_list", "_validate_property", "_static_init")
_BUILT_INS = ("int", "float", "bool", "str", "list", "dict", "staticmethod")  # which a class's body goes on to use
_RPC_OPTIONS = ("any_peer", "authority", "call_local", "call_remote", "reliable", "unreliable", "unreliable_ordered")


class Skeleton:
    def __init__(self, scripts: Scripts, file: Path) -> None:
        self._scripts, self._file, self._name = scripts, file, scripts.class_name(file)
        self._known = scripts.constants_from_others(file)
        self._enums: dict[str, str] = {}
        self._imports: list[str] = []
        self._blocks: list[list[str]] = []
        """What stands at the top of the module, before the class."""
        self.missing_base = ""
        """Godot's class that it extends, if we lack that."""

    def text(self) -> str:
        outline = self._scripts.outlines[self._file]
        declared = self._class(outline, self._name, {})
        code = "\n\n\n".join("\n".join(block) for block in [*self._blocks, declared])
        used = re.sub(r"(?m)^ *#.*|  # .*", "", code)
        wanted = {"math\\.": "import math", "IntEnum": "from enum import IntEnum", "Any\\b": "from typing import Any"}
        libraries = [line for pattern, line in wanted.items() if re.search(rf"\b{pattern}", used)]
        groups = [["from __future__ import annotations"], libraries, ["import framework as fw"] * ("fw." in used)]
        return "\n\n".join("\n".join(group) for group in [*groups, self._imports] if group) + f"\n\n\n{code}\n"

    def _class(self, outline: Outline, name: str, siblings: dict[str, type]) -> list[str]:
        base, kind = (outline.base, siblings[outline.base]) if outline.base in siblings else self._base(outline)
        siblings[name] = kind
        fields: list[str] = []
        made: list[str] = []  # for each object, since a list or a dictionary in the class would be shared
        found: list[str] = []
        for each in outline.values:
            if isinstance(each, Enumeration):
                fields += self._enum(each)
            else:
                fields += self._variable(each, kind, made, found)
        signals = [self._signal(each, kind) for each in outline.signals]
        functions = {each.name: each for each in outline.functions}
        for lacked in self._scripts.methods_it_lacks(self._file) if name == self._name else ():
            if not hasattr(kind, lacked):
                functions[lacked] = Function(lacked, [Variable("...arguments")], body="A scene connects to this.")
        added = {"_init": Function("_init", [], "void")} if made else {}
        added |= {"_ready": Function("_ready", [], "void")} if found else {}
        starts = {"_init": made, "_ready": found}
        methods = [self._method(each, kind, starts.get(each.name, [])) for each in (added | functions).values()]
        kinds: dict[str, type] = {}
        inner = [self._class(each, free_name(each.name), kinds) for each in outline.classes]
        body = "\n\n".join("\n".join(part) for part in (signals, fields, *inner, *methods) if part).split("\n")
        if not any(line and not line.startswith("#") for line in body):
            body = [*filter(None, body), "pass"]
        return [f"class {name}{f'({base})' if base else ''}:", *_indented(body)]

    def _base(self, outline: Outline) -> tuple[str, type]:
        """How Python says it, and the nearest class of ours."""
        scripts, file = self._scripts, self._file
        wanted = native = scripts.godot_base(outline, file)
        while native in godot_classes() and engine_class(native) is None:
            native = godot_classes()[native][0]
        native = (
            "Node" if native == wanted and native not in godot_classes() else native
        )  # as an add-on's most often is
        kind = engine_class(native) or object
        if (parent := scripts.parent_of(outline, file)) is None:
            if outline is scripts.outlines[file] and wanted not in (kind.__name__, "RefCounted", "Object"):
                self.missing_base = wanted
            return ("" if kind is object else f"fw.{native}"), kind
        name, module = scripts.class_name(parent), python_file_of(parent, scripts.folder)
        parts = module.relative_to(scripts.folder).with_suffix("").parts
        is_plain = all(part.isidentifier() and not iskeyword(part) for part in parts)
        alias = f"Base{name}" if name == self._name else name
        if is_plain and has_usual_name(module, scripts.folder) and not scripts.has_python[parent]:
            self._imports.append(f"from {'.'.join(parts)} import {name}{f' as {alias}' * (alias != name)}")
        else:
            path = literal(parent.relative_to(scripts.folder).as_posix()).code
            self._blocks.insert(0, [f"{alias} = fw.load_script({path})"])
        return alias, kind

    def _enum(self, enum: Enumeration) -> list[str]:
        members = members_of(enum, self._known)
        if not enum.name:
            self._known |= {name: Constant(free_name(name), number) for name, number in members.items()}
            return [f"{free_name(name)} = {number}" for name, number in members.items()]
        name = self._enums[enum.name] = free_name(enum.name, self._name)
        ours = {member: free_name(member, "name", "value", "mro") for member in members}
        self._known |= {f"{enum.name}.{each}": Constant(f"{name}.{ours[each]}", members[each]) for each in members}
        lines = [f"{ours[member]} = {number}" for member, number in members.items()]
        self._blocks.append([f"class {name}(IntEnum):", *_indented(lines or ["pass"])])
        return []

    def _signal(self, signal: Function, kind: type) -> str:
        arguments = ", ".join(self._type(each.type) for each in signal.parameters)
        return f"{_member(signal.name, kind)} = fw.Signal[{arguments or '()'}]()"

    def _variable(self, variable: Variable, kind: type, made: list[str], found: list[str]) -> list[str]:
        name, given = _member(variable.name, kind), constant(variable.value, self._known)
        if variable.is_constant:
            if given is None:
                return _commented(f"const {variable.name} = {variable.value}")
            self._known[variable.name] = given._replace(code=name)
            return [f"{name} = {given.code}"]
        hint = self._hint(variable, given)
        if "onready" in variable.annotations:
            if path := _PATH_BELOW.fullmatch(variable.value):
                found.append(f'self.{name} = self.get_node("{path[1]}{path[2] or path[3]}")')
                return [f"{name}: {hint}"]
            found += _commented(f"{variable.name} = {variable.value}")
        note = f"  {_commented(variable.value)[0]}" if variable.value and given is None else ""
        empty = _EMPTY.get(hint.partition("[")[0], f"{hint[3:]}()" if hint[3:] in MATH_TYPES else "null")
        first = next((each for key, each in self._known.items() if key.startswith(f"{variable.type}.")), None)
        default = given or first or constant(empty, {}) or literal(None)
        if isinstance(default.value, list | dict):
            made.append(f"self.{name} = {self._inside_method(default.code)}{note}")
            return [f"{name}: {hint}", *_commented(variable.source)]
        if hint == "float" and type(default.value) is int and default.code.lstrip("-").isdecimal():
            default = literal(float(default.value))
        hint += " | None" * (default.value is None and hint != "Any")
        return [f"{name}: {hint} = {default.code}{note}", *_commented(variable.source)]

    def _inside_method(self, code: str) -> str:
        """There, the class's constants are reached through `self`."""
        own = {each.code for each in self._known.values() if each.code.isidentifier()} - {"True", "False", "None"}
        return re.sub(rf"{TEXT}|[\w.]+", lambda word: f"self.{word[0]}" if word[0] in own else word[0], code)

    def _hint(self, variable: Variable, given: Constant | None) -> str:
        if variable.type or given is None or given.value is None:
            return self._type(variable.type)
        if (owner := variable.value.rpartition(".")[0]) in self._enums:
            return self._enums[owner]
        kind = type(given.value)
        return kind.__name__ if kind.__module__ == "builtins" else f"fw.{kind.__name__}"

    def _type(self, written: str) -> str:
        name, _, inner = written.removesuffix("]").partition("[")
        if packed := re.fullmatch(r"Packed(\w+)Array", name):
            return f"list[{_PACKED.get(packed[1]) or self._type(packed[1])}]"
        if name in ("Array", "Dictionary"):
            arguments = f"[{', '.join(self._type(each.partition('[')[0]) for each in split(inner, ','))}]"
            return ("list" if name == "Array" else "dict") + arguments * bool(inner)
        if name in _SIMPLE_TYPES or name in self._enums:
            return _SIMPLE_TYPES.get(name) or self._enums[name]
        if (script := self._scripts.by_class_name.get(name)) is not None:  # it may have no Python, or import this one
            name = self._scripts.godot_base(self._scripts.outlines[script], script)
        is_ours = (name in MATH_TYPES or name in godot_classes()) and hasattr(import_module("framework"), name)
        return f"fw.{name}" if is_ours and name != "Object" else "Any"

    def _method(self, function: Function, kind: type, start: list[str]) -> list[str]:
        is_init, names = function.name == "_init", [free_name(each.name.lstrip(".")) for each in function.parameters]
        parameters = [self._parameter(each, is_init) for each in function.parameters]
        name = "__init__" if is_init else "__str__" if function.name == "_to_string" else _member(function.name, kind)
        result = "None" if is_init else self._type(function.result)
        ending = []
        if is_init and kind is not object:
            parameters, ending = [*parameters, "**properties: Any"], ["super().__init__(**properties)"]
        elif name.startswith("_") and hasattr(kind, name) and result != "None" and not function.is_static:
            ending = [f"return super().{name}({', '.join(names)})"] if function.result or name == "__str__" else []
        notes = ["# Nothing calls this here: use a signal, a hook or a Property."] * (function.name in _NEVER_CALLED)
        body = [*start, *ending * is_init, *notes, *_commented(function.body), *ending * (not is_init)]
        body += ["pass"] * all(line.startswith("#") for line in body)
        keyword = "async def" if function.is_async and not name.startswith("__") else "def"
        listed = ", ".join(["self"] * (not function.is_static) + parameters)
        head = f"{keyword} {name}({listed}){f' -> {result}' * bool(function.result or is_init)}:"
        return [*_decorators(function), head, *_indented(body)]

    def _parameter(self, parameter: Variable, needs_default: bool) -> str:
        if parameter.name.startswith("."):
            return f"*{free_name(parameter.name.lstrip('.'))}: Any"
        given = constant(parameter.value, self._known)
        name, hint = free_name(parameter.name, "properties" * needs_default), self._hint(parameter, given)
        if given is not None and given.value is not None and not isinstance(given.value, list | dict):
            return f"{name}: {hint} = {given.code}"
        if parameter.value or needs_default:
            return f"{name}: {hint}{' | None' * (hint != 'Any')} = None"
        return name if hint == "Any" else f"{name}: {hint}"


def _member(name: str, kind: type) -> str:
    """A hook keeps its name, and so do the two signals whose names are left to games."""
    is_taken = name not in LEFT_TO_GAMES and (hasattr(kind, name) or name in properties_of(kind))
    return free_name(name, *_BUILT_INS, *_NEVER_CALLED, name * (is_taken and not name.startswith("_")))


def _decorators(function: Function) -> Iterator[str]:
    if function.is_static:
        yield "@staticmethod"
    elif "rpc" in function.annotations:
        given = [word for word in re.findall(r"\w+", function.annotations["rpc"]) if word in _RPC_OPTIONS]
        yield f"@fw.rpc({', '.join(literal(word).code for word in given)})"


def _commented(source: str) -> list[str]:
    lines = dedent(source.expandtabs(4)).strip("\n").split("\n")
    return [f"# {printable(line)}".rstrip() for line in lines] if source.strip() else []


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]
