"""Made-up pads, behind pyglet's real controller and its reader of SDL's mappings."""

import ast
import re
from importlib.resources import files

import framework.platform.context  # noqa: F401  (it must set pyglet's options first)


def made_up_pad(mapping, controls, guid="0", **attributes):
    from pyglet.input import Controller, Device
    from pyglet.input.controller import _parse_mapping

    device = Device(None, "Pad")
    vars(device).update(attributes, get_controls=lambda: controls)
    return Controller(device, _parse_mapping(f"{guid},Pad,{mapping}"))


def from_pyglet(file, wanted, **names):
    """The classes and values whose names match, from a file that only another system could import."""
    from pyglet.input import base

    source = ast.parse((files("pyglet") / file).read_text("utf-8"))
    source.body = [each for each in source.body if re.match(rf"(class )?({wanted})[ (]", ast.unparse(each))]
    names = vars(base) | names
    exec(compile(source, file, "exec"), names)
    return names
