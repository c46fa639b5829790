"""Turns characters into placed glyphs, trying one font after another."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby
from typing import Any

from framework.text.glyphs import Glyph, Item, Run, Shaped
from framework.text.sized_face import SizedFace
from framework.text.stack import Face, Stack, built_in_fallback
from framework.text.substitutes import add_substitutes, redrawn_in_system_font

_AS_EMOJI = "\ufe0f"


class Shaper:
    """A font at one size, for one language. Get it from `shaper_for`."""

    def __init__(self, stack: Stack, size: float, language: str) -> None:
        self.stack, self.size, self.language = stack, size, language
        self.faces = [self._sized(face) for face in stack.faces]
        self.first = self.faces[0]
        self._built_in: dict[str, SizedFace] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return shaper_for, (self.stack, self.size, self.language)

    def shape(self, into: Shaped, text: str, item: Item, tier: int = 0) -> None:
        """Adds the runs for a stretch of the text. What one face lacks goes to the next."""
        face = self._face_at(tier, item.script)
        if face is None:
            add_substitutes(into, text, item, self.first, self.stack, self.language)
            return
        glyphs = face.glyphs(text, item)
        lacking = {each[1] for each in glyphs if not each[0]}
        if _AS_EMOJI in text[item.start : item.end] and not face.typeface.has_color:
            lacking |= {each[1] for each in glyphs if text[each[1] + 1 : each[1] + 2] == _AS_EMOJI}
        if not lacking:
            self._add(into, text, item, face, glyphs)
            return
        groups = [(is_lacking, list(same)) for is_lacking, same in groupby(glyphs, lambda each: each[1] in lacking)]
        edges = [item.start, *(same[0][1] for _, same in groups[1:]), item.end]
        for (is_lacking, same), start, end in zip(groups, edges, edges[1:], strict=False):
            part = item._replace(start=start, end=end)
            if is_lacking:
                self.shape(into, text, part, tier + 1)
            else:
                self._add(into, text, part, face, same)

    def _sized(self, face: Face) -> SizedFace:
        return SizedFace(face, self.size, dict(self.stack.features), self.language.replace("_", "-"))

    def _face_at(self, tier: int, script: str) -> SizedFace | None:
        if tier < len(self.faces):
            return self.faces[tier]
        if tier > len(self.faces) or not self.stack.allows_system_fallback:
            return None
        if script not in self._built_in:
            first = self.first.face
            face = first._replace(typeface=built_in_fallback(script, first.typeface), system_names=())
            sized = self._built_in[script] = self._sized(face)
            sized.ascent, sized.descent = self.first.ascent, self.first.descent  # so that lines keep their height
        return self._built_in[script]

    def _add(self, into: Shaped, text: str, item: Item, face: SizedFace, glyphs: list[Glyph]) -> None:
        start, end, level, _ = item
        ids, clusters, xs, ys, advances = zip(*glyphs, strict=True) if glyphs else [()] * 5
        shifts: list[tuple[float, float]] = []
        if clusters == tuple(range(start, end)) and not (level % 2 or any(xs) or any(ys)):
            into.advances[start:end] = advances
        else:
            first, width = start, 0.0
            for _, cluster, x, y, advance in glyphs:
                if cluster != first:
                    into.share(first, cluster, width)
                    first, width = cluster, 0.0
                shifts.append((x - width - advance if level % 2 else x + width, y))
                width += advance
            into.share(first, end, width)
        run = Run(start, end, level, face.ascent, face.descent, face.typeface, face.size, ids, clusters, shifts)
        into.runs += (face.face.system_names and redrawn_in_system_font(into, text, item, face)) or [run]


shaper_for = lru_cache(maxsize=256)(Shaper)
