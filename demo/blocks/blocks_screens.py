"""The pause menu, the inventory and the map. Each stops the game and frees the mouse."""

import numpy as np
from blocks_art import as_image
from blocks_hud import draw_block
from blocks_inventory import Inventory
from blocks_island import HEIGHT, SEA_LEVEL, SIDE
from blocks_kinds import KINDS, Block
from blocks_player import Player

import framework as fw

CONTROLS = {
    "Move": ("move_up", "move_left", "move_down", "move_right"),
    "Sprint": ("sprint",),
    "Jump, fly up (twice to fly)": ("jump",),
    "Fly down": ("descend",),
    "Break": ("break",),
    "Place": ("place",),
    "Choose a slot": ("slot_1", "slot_9"),
    "Next slot": ("next_slot",),
    "Inventory": ("inventory",),
    "Map": ("map",),
    "Creative or survival": ("toggle_mode",),
    "Free the mouse": ("toggle_capture",),
    "Wireframe": ("toggle_wireframe",),
    "VSync": ("toggle_vsync",),
    "Frame rate": ("toggle_fps",),
    "Pause": ("pause",),
}


class BlockButton(fw.Button):
    def __init__(self, block: Block, inventory: Inventory) -> None:
        super().__init__(name=block.name.title(), tooltip_text=block.name.title(), custom_minimum_size=(72, 72))
        self.block, self.inventory = block, inventory
        self.pressed.connect(lambda: inventory.hold(block))
        inventory.changed.connect(self.queue_redraw)

    def _draw(self) -> None:
        draw_block(self, self.block, self.inventory, 72)


class Chart(fw.Control):
    """The island from above, with north up."""

    SCALE = 5

    def __init__(self, player: Player) -> None:
        super().__init__(custom_minimum_size=(SIDE * self.SCALE,) * 2, texture_filter=fw.TextureFilter.NEAREST)
        self.explorer = player

    def _draw(self) -> None:
        cells = self.explorer.terrain.cells
        tops = HEIGHT - 1 - (cells[:, ::-1] != Block.AIR).argmax(axis=1)
        palette = np.array([fw.Color.BLACK, *(fw.Color(kind.color) for kind in KINDS.values())])
        colors = palette[np.take_along_axis(cells, tops[:, None], axis=1)[:, 0]]
        colors[tops + 1 < SEA_LEVEL] = fw.Color("#3f9fd8")
        slopes = tops - np.roll(tops, (1, 1), axis=(0, 1))
        colors[..., :3] *= 0.95 + 0.07 * slopes.clip(-3, 2)[..., None]
        self.draw_texture_rect(fw.Texture2D(as_image(colors.transpose(1, 0, 2))), fw.Rect2((0, 0), self.size))
        for x, _, z in np.argwhere(cells == Block.CRYSTAL).tolist():
            self.draw_marker(fw.Vector3(x + 0.5, 0, z + 0.5), 4.5, fw.Color(KINDS[Block.CRYSTAL].color))
        for sheep in self.get_tree().get_nodes_in_group("sheep"):
            self.draw_marker(sheep.position, 3, fw.Color.WHITE)
        here = fw.Vector2(self.explorer.position.x, self.explorer.position.z) * self.SCALE
        arrow = [fw.Vector2(*corner).rotated(-self.explorer.yaw) for corner in ((0, -9), (6, 7), (0, 3), (-6, 7))]
        self.draw_colored_polygon([here + corner * 1.4 for corner in arrow], fw.Color.WHITE)
        self.draw_colored_polygon([here + corner for corner in arrow], fw.Color("#e03a3a"))

    def draw_marker(self, position: fw.Vector3, radius: float, color: fw.Color) -> None:
        at = fw.Vector2(position.x, position.z) * self.SCALE
        self.draw_circle(at, radius + 1.5, fw.Color("#1b1428"))
        self.draw_circle(at, radius, color)


class Screens(fw.CanvasLayer):
    """Each screen is named after the action that opens it, and is built afresh each time."""

    def __init__(self, player: Player) -> None:
        super().__init__(process_mode=fw.ProcessMode.ALWAYS)
        self.explorer = player
        self.current: str | None = None

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if self.current and (event.is_action_pressed("pause") or event.is_action_pressed("ui_cancel")):
            self.open(None)
            return
        for name in ("pause", "inventory", "map"):
            if event.is_action_pressed(name):
                self.open(None if name == self.current else name)

    def open(self, name: str | None) -> None:
        for child in self.get_children():
            child.free()
        self.current, self.get_tree().paused = name, name is not None
        self.input.mouse_mode = fw.MouseMode.VISIBLE if name else fw.MouseMode.CAPTURED
        if name is None:
            return
        whole = fw.LayoutPreset.FULL_RECT
        self.add_child(fw.ColorRect(color="#0a0e1890", anchors_preset=whole, mouse_filter=fw.MouseFilter.STOP))
        middle = self.add_child(fw.CenterContainer(anchors_preset=whole, offset_bottom=-70))
        margin = middle.add_child(fw.PanelContainer()).add_child(fw.MarginContainer(margin=6))
        column = margin.add_child(fw.VBoxContainer(separation=10))
        column.add_child(
            fw.Label(text="Paused" if name == "pause" else name.title(), theme_type_variation="HeaderMedium")
        )
        {"pause": self.fill_pause, "inventory": self.fill_inventory, "map": self.fill_map}[name](column)

    def fill_pause(self, column: fw.Control) -> None:
        grid = column.add_child(fw.GridContainer(columns=4, theme_overrides={"h_separation": 18, "v_separation": 6}))
        for text, actions in CONTROLS.items():
            keys = grid.add_child(fw.HBoxContainer(separation=3, alignment=fw.AlignmentMode.END))
            for action in actions:
                if action == "slot_9":
                    keys.add_child(fw.Label(text="to"))
                keys.add_child(fw.Label(text=self.input.get_action_label(action), theme_type_variation="KeyCap"))
            grid.add_child(fw.Label(text=text))
        buttons = column.add_child(fw.HBoxContainer(alignment=fw.AlignmentMode.END))
        buttons.add_child(fw.Button(name="Quit", text="Quit")).pressed.connect(self.get_tree().quit)
        resume = buttons.add_child(fw.Button(name="Resume", text="Resume", theme_type_variation="PrimaryButton"))
        resume.pressed.connect(lambda: self.open(None))
        resume.grab_focus()

    def fill_inventory(self, column: fw.Control) -> None:
        grid = column.add_child(fw.GridContainer(columns=6))
        buttons = {block: grid.add_child(BlockButton(block, self.explorer.inventory)) for block in KINDS}
        buttons[self.explorer.inventory.held].grab_focus()
        column.add_child(fw.Label(text="Choose a block for the selected slot.", theme_type_variation="Caption"))

    def fill_map(self, column: fw.Control) -> None:
        column.add_child(Chart(self.explorer))
        column.add_child(fw.Label(text="Purple marks a crystal, and white a sheep.", theme_type_variation="Caption"))
