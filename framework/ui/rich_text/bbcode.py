"""Reads BBCode into a document. Whatever is not a tag that can be obeyed stays as text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from itertools import count

from framework.core import AssetError
from framework.ui.rich_text.document import Document
from framework.ui.rich_text.effects import RichTextEffect
from framework.ui.rich_text.tags import ALONE, PAIRED, Loader, Tag, push_effect
from framework.ui.theme.text import as_text

MAX_DEPTH, MAX_LENGTH = 64, 1_000_000
_TAG = re.compile(r"""\[((?:[^\[\]=\n]++|="[^"]{0,2000}+"|='[^']{0,2000}+'|=){1,64}+)\]""")
_LISTS = "ul", "ol"


def as_bbcode(text: str) -> str:
    if len(text := as_text(text)) > MAX_LENGTH:
        raise ValueError(f"{len(text):,} characters are more than the limit of {MAX_LENGTH:,}: add them in parts")
    return text


def read(
    document: Document, bbcode: str, effects: Mapping[str, RichTextEffect], load: Loader, allows_unclosed: bool
) -> None:
    """Unless it `allows_unclosed`, a tag counts only if this text both opens and closes it."""
    parts = _TAG.split(bbcode.replace("\r\n", "\n"))  # text and tags, by turns
    names = [source.partition("=")[0].partition(" ")[0] for source in parts[1::2]]
    ends = {} if allows_unclosed else _pair_up(parts, names, effects)
    due: set[int] = set()  # the closing tags of those that were obeyed
    document.add_text(parts[0])
    for index, name in zip(count(1, 2), names):
        source, text = parts[index], parts[index + 1]
        if source[0] == "/":
            is_obeyed = source[1:] == document.levels[-1].tag != "" if allows_unclosed else index in due
            if is_obeyed:
                _close(document)
        elif is_obeyed := name in ALONE or index in ends or allows_unclosed:
            try:
                text = _open(document, Tag(name, source, text, load), effects)
                due.add(ends.get(index, 0))
            except (ValueError, LookupError, AssetError):
                is_obeyed = False
        if not is_obeyed:
            text = f"[{source}]{text}"
        elif name.removeprefix("/") in _LISTS:
            text = text.removeprefix("\n")
        if text:
            document.add_text(text)


def _pair_up(parts: list[str], names: list[str], effects: Mapping[str, RichTextEffect]) -> dict[int, int]:
    """Where each tag is closed. Those that are still open inside it then never are."""
    ends, opened, counts = {}, list[tuple[str, int]](), Counter[str]()
    for index, name in zip(count(1, 2), names):
        source = parts[index]
        if name in PAIRED or name in effects:
            opened.append((name, index))
            counts[name] += 1
        elif source[0] == "/" and counts[source[1:]]:
            while name != source[1:]:
                name, start = opened.pop()
                counts[name] -= 1
            ends[start] = index
    return ends


def _open(document: Document, tag: Tag, effects: Mapping[str, RichTextEffect]) -> str:
    """Returns what is left of the text that follows it."""
    if tag.name in ALONE:
        ALONE[tag.name](document, tag)
    elif len(document.levels) > MAX_DEPTH:
        raise ValueError("tags are nested too deep")
    else:
        if tag.name in PAIRED:
            PAIRED[tag.name](document, tag)
        else:
            push_effect(document, tag, effects[tag.name])
        document.levels[-1] = document.levels[-1]._replace(tag=tag.name)
    return tag.text


def _close(document: Document) -> None:
    if document.levels[-1].tag in _LISTS and not document.block.is_blank:
        document.newline()
    document.pop()
