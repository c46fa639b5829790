"""What is drawn over the game: crosshair, hotbar, score, frame rate and notices."""

from time import perf_counter

from blocks_art import icon
from blocks_inventory import SLOTS, Inventory
from blocks_kinds import Block

import framework as fw

OUTLINED = {"outline_size": 2}
HINTS = {"fly": "twice to fly", "inventory": "Inventory", "map": "Map", "toggle_mode": "Mode", "pause": "Controls"}


def draw_block(item: fw.Control, block: Block, inventory: Inventory, side: float) -> None:
    """A block's icon and, in survival mode, how many are carried."""
    tint = fw.Color(1, 1, 1, 1 if inventory.has(block) else 0.3)
    item.draw_texture_rect(icon(block), fw.Rect2(0, 0, side, side).grow(-side / 7), modulate=tint)
    if not inventory.is_creative and inventory.counts[block]:
        font, count = fw.Font.default(bold=True), str(inventory.counts[block])
        corner = fw.Vector2(side - 5 - font.get_string_size(count, font_size=14).x, side - 5)
        item.draw_string_outline(font, corner, count, font_size=14, size=3, modulate=fw.Color.BLACK)
        item.draw_string(font, corner, count, font_size=14)


class Slot(fw.Control):
    SIDE = 50

    def __init__(self, inventory: Inventory, index: int) -> None:
        super().__init__(custom_minimum_size=(self.SIDE, self.SIDE))
        self.inventory, self.index = inventory, index
        inventory.changed.connect(self.queue_redraw)

    def _draw(self) -> None:
        is_chosen = self.index == self.inventory.slot
        edge = fw.Color.WHITE if is_chosen else fw.Color(1, 1, 1, 0.15)
        self.draw_rounded_rect(fw.Rect2((0, 0), self.size), fw.Color("#10141ca0"), 7, 3 if is_chosen else 1, edge)
        draw_block(self, self.inventory.hotbar[self.index], self.inventory, self.SIDE)
        self.draw_string(fw.Font.default(), (6, 14), str(self.index + 1), font_size=10, modulate=fw.Color(1, 1, 1, 0.7))


class Crosshair(fw.Control):
    def _draw(self) -> None:
        for color, grow in ((fw.Color(0, 0, 0, 0.4), 1), (fw.Color.WHITE, 0)):
            self.draw_rect(fw.Rect2(-8, -1, 16, 2).grow(grow), color)
            self.draw_rect(fw.Rect2(-1, -8, 2, 16).grow(grow), color)


class FrameRate(fw.Label):
    """Counts by the wall clock, since `delta` is capped and can be scaled."""

    frames, since = 0, 0.0

    def _process(self, delta: float) -> None:
        self.frames += 1
        if (seconds := perf_counter() - self.since) > 0.5:
            self.text = f"{self.frames / seconds:.0f} FPS" if self.since else "FPS"
            self.frames, self.since = 0, perf_counter()


class Hud(fw.CanvasLayer):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(process_mode=fw.ProcessMode.ALWAYS, layer=2)
        self.inventory = inventory
        self.crosshair = self.add_child(Crosshair(anchors_preset=fw.LayoutPreset.CENTER))
        corner = self.add_child(fw.VBoxContainer(position=(14, 10), separation=0))
        self.score = corner.add_child(fw.Label(theme_type_variation="HeaderSmall", theme_overrides=OUTLINED))
        self.mode = corner.add_child(fw.Label(theme_overrides=OUTLINED))
        self.fps = corner.add_child(FrameRate(visible=False, theme_overrides=OUTLINED, font_color="#fff3a0"))
        self.hints = self.add_child(
            fw.Label(horizontal_alignment=fw.HorizontalAlignment.RIGHT, theme_overrides=OUTLINED, font_size=14)
        )
        self.hints.set_anchors_and_offsets_preset(fw.LayoutPreset.TOP_RIGHT, margin=12)
        bottom = self.add_child(fw.VBoxContainer())
        self.notice = bottom.add_child(fw.Label(horizontal_alignment=fw.HorizontalAlignment.CENTER, font_size=18))
        self.notice.theme_overrides |= OUTLINED
        self.notice_left = 0.0
        hotbar = bottom.add_child(fw.HBoxContainer(separation=4))
        for index in range(SLOTS):
            hotbar.add_child(Slot(inventory, index))
        bottom.set_anchors_and_offsets_preset(fw.LayoutPreset.CENTER_BOTTOM, margin=12)
        self.held = inventory.held

    def _ready(self) -> None:
        self.inventory.changed.connect(self.refresh)
        self.input.prompts_changed.connect(self.refresh)
        self.refresh()

    def _process(self, delta: float) -> None:
        self.crosshair.visible = not self.get_tree().paused
        if self.notice_left > 0:
            self.notice_left -= delta
            self.notice.modulate = fw.Color(1, 1, 1, fw.clamp(2 * self.notice_left, 0, 1))

    def refresh(self) -> None:
        is_creative, label = self.inventory.is_creative, self.input.get_action_label
        self.mode.text = "Creative" if is_creative else "Survival"
        self.hints.text = "\n".join(
            f"{label(name)}  {text}" for name, text in HINTS.items() if is_creative or name != "fly"
        )
        if self.held != self.inventory.held:
            self.held = self.inventory.held
            self.announce(self.held.name.title())

    def announce(self, text: str, seconds: float = 2.0) -> None:
        self.notice.text, self.notice_left = text, seconds
