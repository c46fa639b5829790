"""Turns characters into placed glyphs, trying one font after another."""

from __future__ import annotations

from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import Any

from framework.text.glyphs import AS_EMOJI, Item, Placed, Run, Shaped
from framework.text.sized_face import SizedFace
from framework.text.stack import BUILT_IN_SCRIPTS, Face, Stack, built_in_fallback
from framework.text.substitutes import add_substitutes, redrawn_in_system_font
from framework.text.words import Widths, Words

_SPACES_IN_A_TAB = 4


class Shaper:
    """A font at one size, for one language. Get it from `shaper_for`."""

    def __init__(self, stack: Stack, size: float, language: str) -> None:
        self.stack, self.size, self.language = stack, size, language
        self.faces = [self._sized(face) for face in stack.faces]
        self.first = self.faces[0]
        self.words = Words(self.first)
        self.widths = Widths(self.words)
        self.tab = " " * (self.first.typeface.has("\t") if self.first.face.is_rounded else _SPACES_IN_A_TAB)
        """What a tab is as wide as, where there are no tab stops. In Godot it takes no room unless the font has it."""
        self._built_in: dict[str, SizedFace] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return shaper_for, (self.stack, self.size, self.language)

    def shape(self, into: Shaped, text: str, item: Item, tier: int = 0) -> None:
        """Adds the runs for a stretch of the text. What one face lacks goes to the next."""
        start, end, level, script = item
        if script == "Latn" and not (tier or level) and (run := self.words.add(into, text, start, end)):
            self._add_run(into, text, item, self.first, run)
            return
        if not tier and self._is_left_to_built_in(script):
            tier = len(self.faces)  # with its spaces and digits, or each word would be a run
        face = self._face_at(tier, script)
        if face is None:
            add_substitutes(into, text, item, self.first, self.stack, self.language)
            return
        placed = face.place(text, item)
        lacking = self._lacking(text, item, face, placed)
        if not lacking:
            self._add(into, text, item, face, placed)
            return
        is_lacking = [cluster in lacking for cluster in placed.clusters]
        turns = [index for index in range(1, len(is_lacking)) if is_lacking[index] != is_lacking[index - 1]]
        edges = pairwise([start, *(placed.clusters[index] for index in turns), end])
        for (first, last), (start, end) in zip(pairwise([0, *turns, len(is_lacking)]), edges, strict=True):
            if is_lacking[first]:
                self.shape(into, text, Item(start, end, level, script), tier + 1)
            else:
                self._add(into, text, Item(start, end, level, script), face, placed.part(first, last))

    def _is_left_to_built_in(self, script: str) -> bool:
        letter = self.stack.allows_system_fallback and BUILT_IN_SCRIPTS.get(script)
        return bool(letter and not any(face.typeface.has(letter) for face in self.faces))

    def _lacking(self, text: str, item: Item, face: SizedFace, placed: Placed) -> set[int]:
        """The clusters that it has no glyph for, or no colours where they are asked for."""
        ids, clusters = placed.ids, placed.clusters
        lacking = {cluster for glyph, cluster in zip(ids, clusters, strict=True) if not glyph} if 0 in ids else set()
        if text.find(AS_EMOJI, item.start, item.end) >= 0 and not face.typeface.has_color:
            lacking |= {cluster for cluster in clusters if text.startswith(AS_EMOJI, cluster + 1)}
        return lacking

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

    def _add(self, into: Shaped, text: str, item: Item, face: SizedFace, placed: Placed) -> None:
        (start, end, level, _), (ids, clusters, xs, ys, advances), widths = item, placed, into.advances
        starts = set(clusters)
        if len(starts) < len(clusters) or level % 2:
            for index, cluster in enumerate(clusters):
                before = widths[cluster]
                after = widths[cluster] = before + advances[index]
                xs[index] += -after if level % 2 else before
                if before:
                    into.carried[cluster] = before if level % 2 else into.carried.get(cluster, 0) + advances[index]
        elif len(starts) < end - start:
            for cluster, advance in zip(clusters, advances, strict=True):
                widths[cluster] = advance
        else:
            widths[start:end] = advances
        for inside in filterfalse(starts.__contains__, range(start + 1, end)) if len(starts) < end - start else ():
            if inside not in into.joined:
                following = next((index for index in range(inside, end) if index in starts), end)
                into.share(inside - 1, following, widths[inside - 1])
        shifts = (xs, ys) if any(xs) or any(ys) else ((), ())
        run = Run(start, end, level, face.ascent, face.descent, face.typeface, face.size, ids, clusters, *shifts)
        self._add_run(into, text, item, face, run)

    def _add_run(self, into: Shaped, text: str, item: Item, face: SizedFace, run: Run) -> None:
        into.runs += (face.face.system_names and redrawn_in_system_font(into, text, item, face)) or [run]


shaper_for = lru_cache(maxsize=256)(Shaper)
