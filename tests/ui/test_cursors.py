import pytest
from PIL import Image

import framework as fw


def test_the_pointer_takes_the_shape_of_the_control_under_it_or_being_dragged():
    class Edge(fw.Control):
        def get_cursor_shape(self, position=(0, 0)):
            return fw.CursorShape.HSIZE if position[0] > 90 else fw.CursorShape.ARROW

    driver = fw.Driver()
    driver.input.set_default_cursor_shape(fw.CursorShape.CROSS)
    assert driver.input.get_current_cursor_shape() is fw.CursorShape.CROSS
    panel = fw.Control(size=(200, 200), mouse_default_cursor_shape=fw.CursorShape.HELP)
    driver.tree.root.add_child(panel).add_child(Edge(size=(100, 100), mouse_filter=fw.MouseFilter.PASS))

    def shape_at(x, y):
        driver.move_mouse((x, y))
        return driver.input.get_current_cursor_shape().name

    assert [shape_at(x, 50) for x in (300, 150, 50, 95)] == ["CROSS", "HELP", "HELP", "HSIZE"]
    driver.press("mouse/left")
    assert shape_at(300, 50) == "HSIZE"


def test_a_picture_that_is_none_is_refused_where_it_is_given(tmp_path):
    devices = fw.SceneTree().input
    devices.set_custom_mouse_cursor(fw.Texture2D(Image.new("RGBA", (8, 8))), hotspot=(4, 4))
    with pytest.raises(fw.AssetError, match="no such image"):
        devices.set_custom_mouse_cursor(tmp_path / "hand.png")
    with pytest.raises(TypeError, match="Texture2D or a path"):
        devices.set_custom_mouse_cursor(3)
