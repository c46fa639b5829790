"""Translation and saves. godot/shell.gd times the same in Godot."""

from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import framework as fw
from tests.benchmarks.harness import best, workload


def translated(size):
    """A tree in French, with this many messages in each of two languages."""
    server = (tree := fw.SceneTree()).service(fw.TranslationServer)
    for locale in "de", "fr":
        translation = fw.Translation(locale=locale)
        for index in range(size):
            translation.add_message(f"Message {index}", f"{locale} {index}")
        translation.add_plural_message("coin", ["one", "many"])
        server.add_translation(translation)
    server.locale = "fr"
    return tree


@workload(10, 10_000)
def translate(size):
    """One `tr` among N messages."""
    return best("node.tr('Message 5')", node=(_tree := translated(size)).root)


@workload(10, 10_000)
def translate_plural(size):
    """One `tr_n` among them."""
    return best("node.tr_n('coin', 'coins', 5)", node=(_tree := translated(size)).root)


@workload(10, 1000)
def change_locale(size):
    """This many labels in a column change language, and are laid out."""
    tree, locales = translated(size), cycle(("de", "fr"))
    column = tree.root.add_child(fw.VBoxContainer())
    for index in range(size):
        column.add_child(fw.Label(text=f"Message {index}"))

    def run():
        tree.service(fw.TranslationServer).locale = next(locales)
        tree.step(1 / 60)

    return best(run)


@workload(100, 10_000)
def read_po(size):
    """Reading a .po file of N messages."""
    with TemporaryDirectory() as folder:
        file, ends = Path(folder, "fr.po"), cycle(range(1000))
        entries = "".join(f'#: game:{n}\nmsgid "Message {n}"\nmsgstr "Texte {n}"\n\n' for n in range(size))

        def run():
            file.write_text(f'msgid ""\nmsgstr "Language: fr\\n"\n\n{entries}{"#" * next(ends)}', "utf-8")
            assert fw.load_translations(file)[0].get_message_count() == size

        return best(run)


def units(size):
    return [{"name": f"Unit {n}", "health": n, "at": fw.Vector2(n, 0.5), "tint": fw.Color.RED} for n in range(size)]


@workload(10, 10_000)
def save_game(size):
    """Saving N units. Godot's `store_var` is binary, and neither syncs the disk nor keeps a copy."""
    saves, data = fw.SceneTree().service(fw.Saves), units(size)
    return best(lambda: saves.save(data))


@workload(10, 10_000)
def load_game(size):
    """Loading them."""
    (saves := fw.SceneTree().service(fw.Saves)).save(units(size))
    return best(saves.load)
