"""Writes settings as a person would: lists on one line, whole numbers with no point, and space between sections."""

from __future__ import annotations

from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def _list(self, items: list[Any]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=True)

    def _number(self, number: float) -> yaml.Node:
        return self.represent_int(int(number)) if number.is_integer() else self.represent_float(round(number, 6))


_Dumper.add_representer(list, _Dumper._list)
_Dumper.add_representer(float, _Dumper._number)


def yaml_text(settings: dict[str, Any]) -> str:
    return "".join(
        "\n" * isinstance(value, dict)
        + yaml.dump({name: value}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
        for name, value in settings.items()
    )
