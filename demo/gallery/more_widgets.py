"""The gallery's second page. Each function fills one card, and `say` writes on the status line."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PIL import Image, ImageDraw, ImageOps

import framework as fw

FILL = fw.SizeFlags.EXPAND_FILL
ROOMY = {"size_flags_horizontal": FILL, "size_flags_vertical": FILL}
Say = Callable[[str], None]


class Slot(fw.PanelContainer):
    """Holds a gem, which can be dragged to another."""

    def __init__(self, texture: fw.Texture2D | None) -> None:
        super().__init__(custom_minimum_size=(52, 52))
        self.add_theme_override("panel", fw.StyleBoxFlat(bg_color=fw.Color(0.5, 0.5, 0.6, 0.2), corner_radius=6))
        self.gem = self.add_child(fw.TextureRect(texture=texture, stretch_mode=fw.StretchMode.KEEP_CENTERED))

    def _get_drag_data(self, at_position: fw.Vector2) -> Slot | None:
        if self.gem.texture is None:
            return None
        self.set_drag_preview(fw.TextureRect(texture=self.gem.texture))
        return self

    def _can_drop_data(self, at_position: fw.Vector2, data: object) -> bool:
        return isinstance(data, Slot)

    def _drop_data(self, at_position: fw.Vector2, data: Slot) -> None:
        self.gem.texture, data.gem.texture = data.gem.texture, self.gem.texture


def add_numbers(column: fw.VBoxContainer, say: Say) -> None:
    row = column.add_child(fw.HBoxContainer(separation=8))
    health = row.add_child(fw.SpinBox(name="Health", value=65, step=5, suffix="%", size_flags_horizontal=FILL))
    tint = row.add_child(fw.ColorPickerButton(name="Tint", color="#ff7a85", custom_minimum_size=(64, 0)))
    row = column.add_child(fw.HBoxContainer(separation=12))
    ball, pale = glow(56, "white"), {"tint_under": fw.Color(1, 1, 1, 0.15), "tint_progress": tint.color, "value": 65}
    bars = [
        fw.TextureProgressBar(texture_under=ball, texture_progress=ball, fill_mode=mode, **pale)
        for mode in (fw.TextureFillMode.CLOCKWISE, fw.TextureFillMode.BOTTOM_TO_TOP)
    ]
    for bar in map(row.add_child, bars):
        health.value_changed.connect(partial(bar.set, "value"))
        tint.color_changed.connect(partial(bar.set, "tint_progress"))
    potion = fw.TextureButton(name="Potion", texture_normal=glow(56, "#7be0a4"), texture_hover=glow(56, "#c4ffdc"))
    row.add_child(potion).pressed.connect(lambda: health.set("value", 100))
    frame = column.add_child(fw.NinePatchRect(texture=border(), patch_margin=12, size_flags_vertical=FILL))
    link = frame.add_child(
        fw.LinkButton(name="Link", text="A link in a nine-patch", anchors_preset=fw.LayoutPreset.CENTER)
    )
    link.pressed.connect(partial(say, "Give a LinkButton a uri, and it opens the browser."))


def add_bag(column: fw.VBoxContainer, say: Say) -> None:
    column.add_child(fw.Label(text="Drag a gem, or pick it up with Enter or A.", theme_type_variation="Caption"))
    bag = column.add_child(fw.HFlowContainer(name="Bag", theme_overrides={"h_separation": 8, "v_separation": 8}))
    for color in ("#ff7a85", "#ffd45e", None, "#7be0a4", None, None, "#8fc1ff", None, None, None):
        bag.add_child(Slot(glow(36, color) if color else None))


def add_panes(column: fw.VBoxContainer, say: Say) -> None:
    split = column.add_child(fw.HSplitContainer(name="Split", split_offset=170, size_flags_vertical=FILL))
    sections, group = split.add_child(fw.VBoxContainer()), fw.FoldableGroup()
    for title, text in ("Quests", "Find the gems."), ("Notes", "The bar moves."):
        sections.add_child(fw.FoldableContainer(title=title, foldable_group=group)).add_child(fw.Label(text=text))
    stack = split.add_child(fw.VSplitContainer())
    stack.add_child(fw.AspectRatioContainer(ratio=16 / 9, **ROOMY)).add_child(fw.ColorRect(color="#5f8fd9"))
    stack.add_child(fw.VFlowContainer(**ROOMY)).add_child(fw.Label(text="Always 16:9"))


def add_writing(column: fw.VBoxContainer, say: Say) -> None:
    text = "[b]Rich[/b] text is [color=orange]bright[/color].\nIt [wave]waves[/wave] and [url=map]links[/url]."
    label = column.add_child(fw.RichTextLabel(bbcode_enabled=True, text=text, fit_content=True))
    label.meta_clicked.connect(lambda meta: say(f"The link leads to: {meta}"))
    diary = column.add_child(fw.TextEdit(name="Diary", text=text, size_flags_vertical=FILL))
    diary.wrap_mode = fw.LineWrappingMode.BOUNDARY
    diary.text_changed.connect(lambda: label.set("text", diary.text))


def add_items(column: fw.VBoxContainer, say: Say) -> None:
    menus = column.add_child(fw.HBoxContainer())
    sort = menus.add_child(fw.MenuButton(name="Sort", text="Sort")).get_popup()
    view = menus.add_child(fw.MenuBar()).add_child(fw.PopupMenu(name="View"))
    items = column.add_child(fw.ItemList(name="Items", size_flags_vertical=FILL))
    for number in range(1, 1001):
        items.add_item(f"Arrow {number}")
    items.item_selected.connect(lambda index: say(f"{items.get_item_text(index)} was chosen."))
    sort.add_item("By name")
    sort.index_pressed.connect(lambda _: items.sort_items_by_text())
    for title in ("One column", "Two columns"):
        view.add_item(title)
    view.index_pressed.connect(lambda index: items.set("max_columns", index + 1))


def add_tree(column: fw.VBoxContainer, say: Say) -> None:
    tree = column.add_child(fw.Tree(name="Skills", hide_root=True, size_flags_vertical=FILL))
    top = tree.create_item()
    for school, spells in {"Fire": ("Spark", "Blaze"), "Water": ("Mist", "Wave", "Flood")}.items():
        (branch := tree.create_item(top)).set_text(0, school)
        for spell in spells:
            tree.create_item(branch).set_text(0, spell)


CARDS = {
    "Numbers and pictures": add_numbers,
    "Drag and drop": add_bag,
    "Panes": add_panes,
    "Rich text": add_writing,
    "Menus and lists": add_items,
    "Trees": add_tree,
}


def border() -> fw.Texture2D:
    picture = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 127, 127), 40, "#d9a44122", "#d9a441", 10)
    return fw.Texture2D(picture.resize((32, 32)))


def glow(size: int, color: str) -> fw.Texture2D:
    """A ball that is lit from its middle."""
    distance = Image.radial_gradient("L")
    ball = ImageOps.colorize(distance, "white", "#33415e", mid=color, midpoint=90)
    ball.putalpha(distance.point(lambda value: max(0, min(255, (178 - value) * 80))))
    return fw.Texture2D(ball.resize((size, size)))
