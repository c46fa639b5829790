"""RichTextLabel and TextEdit. godot/rich_text.gd times the same in Godot."""

from itertools import count

import framework as fw
from tests.benchmarks.harness import best, workload

CHAT = "[color=orange][b]Ada[/b][/color] hits the [url=orc]orc[/url] for [i]%d[/i] points of damage.\n"
PROSE = "%d The quick brown fox jumps over the lazy dog, and then runs back to do it all over again.\n"


def lines(line, size, first=0):
    return "".join(line % number for number in range(first, first + size))


def shown(control):
    tree, control.size = fw.SceneTree(), (500, 400)
    return tree, tree.root.add_child(control)


def frame_time(control, change=lambda: None):
    """As in headless Godot, the Control works out what it draws, and nothing renders that."""
    tree = control.get_tree()

    def frame():
        change()
        tree.step(1 / 60)
        control._fw_get_drawing()

    frame()
    return best(frame)


@workload(2, 500)
def rich_text(size):
    """A label gets this many lines of new BBCode, and is asked for its height."""
    (_, label), numbers = shown(fw.RichTextLabel(bbcode_enabled=True)), count()
    text = lines(CHAT, size)

    def run():
        label.text = f"{next(numbers)} {text}"
        assert label.get_content_height()

    return best(run)


@workload(100, 10_000)
def rich_log(size):
    """A frame in which a log of this many lines gains one, loses its first, and scrolls."""
    tree, label = shown(fw.RichTextLabel(scroll_following=True))
    label.append_text(lines(CHAT, size))

    def change():
        label.append_text(CHAT % tree.frames)
        label.remove_paragraph(0)

    return frame_time(label, change)


@workload(2, 15)
def rich_typewriter(size):
    """A frame in which another letter of this many lines appears."""
    tree, label = shown(fw.RichTextLabel(bbcode_enabled=True, text=lines(CHAT, size)))
    total = label.get_total_character_count()
    return frame_time(label, lambda: label.set("visible_characters", tree.frames * 7 % total))


@workload(20, 500)
def rich_wave(size):
    """A frame in which this many letters wave."""
    return frame_time(shown(fw.RichTextLabel(bbcode_enabled=True, text=f"[wave]{lines(PROSE, 9)[:size]}[/wave]"))[1])


@workload(100, 100_000)
def edit_text(size):
    """A frame in which a TextEdit gets this many new lines."""
    (tree, edit), texts = shown(fw.TextEdit()), [lines(PROSE, size, first) for first in (0, size)]

    def change():
        edit.text = texts[tree.frames % 2]
        edit.clear_undo_history()

    return frame_time(edit, change)


@workload(100, 100_000)
def edit_typing(size):
    """A frame in which a letter is typed or erased, in the middle of this many lines that wrap."""
    tree, edit = shown(fw.TextEdit(text=lines(PROSE, size), wrap_mode=fw.LineWrappingMode.BOUNDARY))
    edit.set_caret_line(size // 2)
    return frame_time(
        edit,
        lambda: edit.insert_text_at_caret(chr(97 + tree.frames % 26)) if tree.frames % 40 < 20 else edit.backspace(),
    )


@workload(100, 100_000)
def edit_scroll(size):
    """A frame in which this many lines scroll by one."""
    tree, edit = shown(fw.TextEdit(text=lines(PROSE, size)))
    return frame_time(edit, lambda: edit.set("scroll_vertical", tree.frames % (size - 20)))
