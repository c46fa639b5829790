import numpy as np
import pytest

import framework as fw


@pytest.fixture
def tree():
    tree = fw.SceneTree(size=(240, 120))
    tree.root.clear_color = fw.Color.BLACK
    return tree


@pytest.fixture
def add(tree):
    return tree.root.add_child


@pytest.fixture
def paint(add, driver):
    """The pixels of a node, or of a label with some text, alone on black."""

    def paint(shown, font=None, size=32, **properties):
        if isinstance(shown, str):
            overrides = {"font_size": size, "font_color": "white"} | ({"font": font} if font else {})
            shown = fw.Label(text=shown, position=(10, 10), theme_overrides=overrides, **properties)
        add(shown)
        pixels = np.asarray(driver.screenshot().convert("RGB"), int)
        shown.free()
        return pixels

    return paint
