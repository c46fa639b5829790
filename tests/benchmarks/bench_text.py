"""Shaping, wrapping and drawing text. godot/text.gd times the same in Godot."""

import time
from itertools import count, pairwise

import framework as fw
from tests.benchmarks.bench_canvas import SIZE, frame_time, place
from tests.benchmarks.harness import best, workload

SENTENCES = {
    "latin": "The quick brown fox jumps over the lazy dog. ",
    "arabic": "مرحبا بالعالم، هذا اللاعب الأول في المستوى الجديد. ",
}


def wrapping(script, size):
    label, numbers = fw.Label(autowrap_mode=fw.AutowrapMode.WORD_SMART, size=(400, 0)), count()
    tree = fw.SceneTree()
    tree.root.add_child(label)

    def run():
        label.text = f"{next(numbers)} {SENTENCES[script] * size}"
        assert label.get_line_count()

    return best(run)


@workload(2, 100)
def text_wrap_latin(size):
    """A label of this many sentences gets new text, and is asked for its lines."""
    return wrapping("latin", size)


@workload(2, 100)
def text_wrap_arabic(size):
    """The same in Arabic."""
    return wrapping("arabic", size)


@workload(1, 20)
def text_measure(size):
    """The size of a string that has never been seen, of this many words."""
    font, numbers = fw.Font.default(), count()
    return best(lambda: font.get_string_size(f"{'Score ' * size}{next(numbers)}"))


@workload(20, 5000)
def text_field(size):
    """A letter is typed into a LineEdit that has this many, and erased. The field is drawn after each."""
    tree = fw.SceneTree(SIZE)
    field = tree.root.add_child(fw.LineEdit(text=(SENTENCES["latin"] * size)[:size], size=(400, 0)))

    def change():
        field.delete_char_at_caret() if tree.frames % 2 else field.insert_text_at_caret("x")

    return frame_time(tree, change)


@workload(20, 500)
def text_zoom(size):
    """The longest frame while a camera zooms from 1 to 8 over this many labels, of three sizes."""
    tree, starts = fw.SceneTree(SIZE), []
    camera = tree.root.add_child(fw.Camera2D())
    for index in range(size):
        text = f"{SENTENCES['latin']} {index}"
        tree.root.add_child(fw.Label(text=text.title(), position=place(index), font_size=14 + index % 3 * 6))

    def zoom():
        starts.append(time.thread_time_ns())
        camera.zoom = fw.Vector2.ONE * 2 ** min(max(tree.frames - 5, 0) / 40, 3)

    frame_time(tree, zoom, warm_up=200)
    return max(end - start for start, end in pairwise(starts[5:200]))
