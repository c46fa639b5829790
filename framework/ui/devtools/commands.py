"""The commands of the in-game console."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from framework.core.errors import unknown
from framework.core.object import owner_of
from framework.core.signal import start_if_coroutine
from framework.scene import SceneTree

if TYPE_CHECKING:
    from inspect import Parameter

_TRUTH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)


class CommandLineError(ValueError):
    """A line typed into the console that fits no command. Raise it in a command to show a message."""


class Command(NamedTuple):
    function: Callable[..., object]
    help: str


class Commands:
    """One tree's console commands, as `tree.service(Commands)`. A line is only ever words: nothing is evaluated."""

    def __init__(self, tree: SceneTree) -> None:
        self._commands: dict[str, Command] = {}
        self.register("help", self._help, "Lists the commands, or explains one.")

    def register(self, name: str, function: Callable[..., object], help: str = "") -> None:
        """Adds a command, or replaces it. A method's command goes when its node is freed.

        Words arrive as text, or as the `int`, `float` or `bool` that a parameter's annotation or default asks for.
        """
        if name.split() != [name]:
            raise ValueError(f"a command's name is one word, and cannot be {name!r}")
        key = name.casefold()
        command = self._commands[key] = Command(function, help)
        if (owner := owner_of(function)) is not None:
            owner._fw.on_free((self, key), lambda: self._commands.get(key) is command and self._commands.pop(key))

    def unregister(self, name: str) -> None:
        """Removes a command, if it is there."""
        self._commands.pop(name.casefold(), None)

    def get_names(self) -> list[str]:
        """The names of the commands, in alphabetical order."""
        return sorted(self._commands)

    def run(self, line: str) -> str:
        """Runs a line, and returns the command's result as text. Quotes keep words together.

        A line that fits no command raises `CommandLineError`.
        """
        from shlex import shlex

        lexer = shlex(line, posix=True)
        lexer.whitespace_split, lexer.commenters, lexer.escape, lexer.quotes = True, "", "", '"'
        try:
            words = list(lexer)
        except ValueError:
            raise CommandLineError("a quote is not closed") from None
        if not words:
            return ""
        function = self._find(words[0]).function
        result = function(*self._arguments(words[0].casefold(), words[1:]))
        if hasattr(result, "__await__"):
            start_if_coroutine(function, result)
            return ""
        return "" if result is None else str(result)

    def _find(self, name: str) -> Command:
        if name.casefold() not in self._commands:
            raise CommandLineError(unknown("command", name, self._commands))
        return self._commands[name.casefold()]

    def _parameters(self, name: str) -> list[Parameter]:
        from inspect import signature

        every = signature(self._find(name).function).parameters.values()
        return [each for each in every if each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD)]

    def _arguments(self, name: str, words: list[str]) -> list[object]:
        parameters = self._parameters(name)
        required = sum(each.default is each.empty and each.kind is not each.VAR_POSITIONAL for each in parameters)
        if parameters and parameters[-1].kind is parameters[-1].VAR_POSITIONAL:
            parameters += parameters[-1:] * len(words)
        if not required <= len(words) <= len(parameters):
            raise CommandLineError(f"usage: {self._usage(name)}")
        return list(map(_convert, words, parameters))

    def _usage(self, name: str) -> str:
        words = [name]
        for each in self._parameters(name):
            shape = "[{}...]" if each.kind is each.VAR_POSITIONAL else "<{}>" if each.default is each.empty else "[{}]"
            words.append(shape.format(each.name))
        return " ".join(words)

    def _help(self, command: str = "") -> str:
        names = [command.casefold()] if command else self.get_names()
        return "\n".join(f"{self._usage(name)}  -  {self._find(name).help}".removesuffix("  -  ") for name in names)


def _convert(word: str, parameter: Parameter) -> object:
    wanted = type(parameter.default) if parameter.annotation is parameter.empty else parameter.annotation
    kind = str(getattr(wanted, "__name__", wanted)).removesuffix(" | None")  # an annotation may be text
    try:
        match kind:
            case "bool":
                return _TRUTH[word.casefold()]
            case "int":
                return int(word)
            case "float" if abs(number := float(word)) < float("inf"):
                return number
            case "float":
                raise ValueError
    except (KeyError, ValueError):
        expected = {"bool": "on or off", "int": "a whole number", "float": "a number"}[kind]
        raise CommandLineError(f'{parameter.name} must be {expected}, and "{word}" is not') from None
    return word
