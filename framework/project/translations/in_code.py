"""Finds messages in Python."""

from __future__ import annotations

import ast
import tokenize
from collections.abc import Iterator
from io import BytesIO

from framework.project.errors import ProjectError
from framework.project.translations.messages import Messages

SHOWN_PROPERTIES = frozenset(
    (
        *("text", "tooltip_text", "placeholder_text", "title", "dialog_text"),
        *("ok_button_text", "cancel_button_text", "template", "unbound_text"),
    )
)
LISTED_PROPERTIES = "items", "tabs", "titles"
TYPED_INTO = ("LineEdit", "TextEdit")
"""The classes whose `text` is the player's."""

_ONE = "message", "context"
_MANY = "message", "plural_message", "n", "context"
_TRANSLATORS = dict.fromkeys(("tr", "atr", "translate", "translatable", "N_"), _ONE) | dict.fromkeys(
    ("tr_n", "atr_n", "translate_plural"), _MANY
)
_SHOWN_ARGUMENT = {  # the place of the text that a widget's method is given
    **dict.fromkeys(("add_item", "add_check_item", "add_radio_check_item", "add_separator", "add_tab"), 0),
    **dict.fromkeys(("add_submenu_item", "add_submenu_node_item", "add_multistate_item"), 0),
    **dict.fromkeys(("add_button", "add_cancel_button"), 0),
    **dict.fromkeys(("add_icon_item", "add_icon_check_item", "add_icon_radio_check_item"), 1),
    **dict.fromkeys(("set_item_text", "set_item_tooltip", "set_tab_title", "set_tab_tooltip"), 1),
    **dict.fromkeys(
        ("add_option", "set_menu_title", "set_menu_tooltip", "set_column_title", "set_text", "set_tooltip_text"), 1
    ),
}
_NOTE, _SKIP = "TRANSLATORS:", "NO_TRANSLATE"


class CodeReader:
    def __init__(self, source: bytes, name: str, messages: Messages) -> None:
        self._name, self._messages = name, messages
        self.warnings: list[ProjectError] = []
        try:
            self.module = ast.parse(source)
        except (SyntaxError, ValueError) as error:
            raise ProjectError(name, getattr(error, "lineno", None), getattr(error, "msg", str(error))) from None
        tokens = tokenize.tokenize(BytesIO(source).readline)
        self._comments = {each.start[0]: each for each in tokens if each.type == tokenize.COMMENT}

    def read(self) -> None:
        for part in sorted(ast.walk(self.module), key=lambda part: getattr(part, "lineno", 0)):
            if isinstance(part, ast.Call):
                self._read_call(part)
            elif isinstance(part, ast.Assign | ast.AnnAssign):
                for target in part.targets if isinstance(part, ast.Assign) else [part.target]:
                    if isinstance(target, ast.Attribute):
                        self._read_assignment(target.attr, part.value)
            elif isinstance(part, ast.ClassDef) and not any(map(_is_typed_into, part.bases)):
                for line in part.body:
                    if isinstance(line, ast.Assign | ast.AnnAssign):
                        target = line.targets[0] if isinstance(line, ast.Assign) else line.target
                        self._read_assignment(name_of(target), line.value)

    def _read_assignment(self, name: str, value: ast.expr | None) -> None:
        if name in SHOWN_PROPERTIES:
            is_declared = isinstance(value, ast.Call) and name_of(value.func) == "Property" and value.args
            self._add(value.args[0] if is_declared and isinstance(value, ast.Call) else value)
        elif name in LISTED_PROPERTIES:
            self._add_each(value)

    def _add_each(self, collection: ast.expr | None) -> None:
        """The items of a list, or the values of a dict."""
        for each in getattr(collection, "values", getattr(collection, "elts", ())):
            self._add(each)

    def _read_call(self, call: ast.Call) -> None:
        name = name_of(call.func)
        named = {each.arg: each.value for each in call.keywords if each.arg}
        if name in _TRANSLATORS:
            given = dict(zip(_TRANSLATORS[name], call.args, strict=False)) | named
            self._check_is_whole(given.get("message"), name)
            context, plural = (next(_texts_of(given.get(each)), None) for each in ("context", "plural_message"))
            self._add(given.get("message"), *(str(each.value) if each else "" for each in (context, plural)))
        elif (place := _SHOWN_ARGUMENT.get(name)) is not None:
            by_name = named.get("label") or named.get("text") or named.get("title")
            self._add(call.args[place] if place < len(call.args) else by_name)
            if name == "add_option":
                self._add_each(call.args[3] if len(call.args) > 3 else named.get("choices"))
        elif name[:1].isupper() and not _says_verbatim(named.get("auto_translate_mode")):
            for key, value in named.items():
                if not (key == "text" and _is_typed_into(call.func)):
                    self._read_assignment(key, value)

    def _check_is_whole(self, message: ast.expr | None, function: str) -> None:
        is_formatted = isinstance(message, ast.Call) and name_of(message.func) == "format"
        is_filled = isinstance(message, ast.BinOp) and isinstance(message.op, ast.Mod)
        if (
            message
            and (is_formatted or is_filled or isinstance(message, ast.JoinedStr))
            and not self._is_skipped(message)
        ):
            cause = (
                f'this message is filled in before it is looked up: write {function}("Hi {{name}}").format(name=name)'
            )
            self.warnings.append(ProjectError(self._name, message.lineno, cause))

    def _add(self, value: ast.expr | None, context: str = "", plural: str = "") -> None:
        for text in _texts_of(value):
            if not self._is_skipped(text):
                note = self._comment_on(text.lineno).partition(_NOTE)[2].strip()
                self._messages.add(text.value, (self._name, text.lineno), context, plural, note)

    def _is_skipped(self, value: ast.expr) -> bool:
        return _SKIP in self._comment_on(value.lineno)

    def _comment_on(self, line: int) -> str:
        """The comments that stand alone just above a line, and the one at its end."""
        first = line
        while (above := self._comments.get(first - 1)) and above.line.strip() == above.string.strip():
            first -= 1
        comments = filter(None, map(self._comments.get, range(first, line + 1)))
        return " ".join(each.string.strip("# ") for each in comments)


def name_of(part: ast.AST) -> str:
    if isinstance(part, ast.Subscript):  # as in `Property[str]`
        return name_of(part.value)
    return getattr(part, "attr", None) or getattr(part, "id", "")


def _is_typed_into(kind: ast.expr) -> bool:
    return name_of(kind) in TYPED_INTO


def _says_verbatim(mode: ast.expr | None) -> bool:
    return mode is not None and name_of(mode) == "DISABLED"


def _texts_of(value: ast.expr | None) -> Iterator[ast.Constant]:
    """The literal texts that an expression may come to."""
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        yield value
    elif isinstance(value, ast.IfExp | ast.BoolOp):
        for each in (value.body, value.orelse) if isinstance(value, ast.IfExp) else value.values:
            yield from _texts_of(each)
