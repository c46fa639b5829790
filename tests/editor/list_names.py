"""Asks real Godot for framework/project/godot/names.txt again: python tests/editor/list_names.py. It needs root.

Run it when the framework gains one of Godot's classes.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import framework as fw
from framework.project.godot.names import ACCESSORS, TABLE

BOX = Path(__file__).parents[1].resolve() / "godot" / "godot-box"
LISTER = """
extends SceneTree
func _init():
	var found = {}
	for kind in ClassDB.get_class_list():
		var members = ClassDB.class_get_property_list(kind, true) + ClassDB.class_get_signal_list(kind, true)
		members += ClassDB.class_get_method_list(kind, true)
		found[kind] = [ClassDB.get_parent_class(kind), members.map(func(each): return each.name)]
	FileAccess.open("classes.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()
"""


def lines_for(classes):
    wanted = set()
    for name in classes.keys() & fw.__all__:
        while name and issubclass(getattr(fw, name, fw.Object), fw.Object):
            wanted.add(name)
            name = classes[name][0]
    for name, (parent, members) in sorted(classes.items()):
        own = {each for each in members if each.isidentifier() and each.islower()} if name in wanted else set()
        own -= {prefix + each for prefix in ACCESSORS for each in own}
        yield " ".join([name, parent or "-", *sorted(own)]) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lister.gd").write_text(LISTER)
        subprocess.run([BOX, "godot", "--headless", "--script", "lister.gd"], cwd=folder, check=True, timeout=300)
        TABLE.write_text("".join(lines_for(json.loads(Path(folder, "classes.json").read_text()))))
