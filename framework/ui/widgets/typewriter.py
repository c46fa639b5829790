"""What a `Label` shows of its lines while it hides some of its characters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.text.block import Block, Row
from framework.text.glyphs import Strip
from framework.ui.enums import VisibleCharactersBehavior

if TYPE_CHECKING:
    from framework.ui.widgets.label import Label


def revealed(label: Label, block: Block, rows: list[Row]) -> list[Strip]:
    """A letter appears whole, once all its characters are visible."""
    count, behavior = label.visible_characters, label.visible_characters_behavior
    if count < 0 or not behavior:
        return [row.strip for row in rows]
    lines = [block.line_of(row) for row in rows]
    if behavior is VisibleCharactersBehavior.CHARS_AFTER_SHAPING:
        return [line.up_to(count - row.offset) for row, line in zip(rows, lines, strict=True)]
    is_auto = behavior is VisibleCharactersBehavior.GLYPHS_AUTO
    from_right = label.is_layout_rtl() if is_auto else behavior is VisibleCharactersBehavior.GLYPHS_RTL
    clusters = [line.clusters()[:: -1 if from_right else 1] for line in lines]
    left, strips = int(sum(map(len, clusters)) * label.visible_ratio), []
    for line, letters in zip(lines, clusters, strict=True):
        shown = [line.strip(start, end) for start, end, _, _ in letters[:left]] if left < len(letters) else [line.whole]
        strips.append(line.whole._replace(glyphs=tuple(glyphs for each in shown for glyphs in each.glyphs)))
        left = max(left - len(letters), 0)
    return strips
