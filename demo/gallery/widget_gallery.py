"""Every widget on two pages, which work by mouse, keyboard and gamepad. Run it: framework run demo/gallery"""

from __future__ import annotations

from functools import partial

from more_widgets import CARDS, FILL, glow

import framework as fw

PALETTES = {
    "Night": fw.Palette(),
    "Ember": fw.Palette(surface=fw.Color("#2d2422"), text=fw.Color("#f8ede4"), accent=fw.Color("#ff9548"), radius=3),
    "Paper": fw.Palette(surface=fw.Color("#eef0f5"), text=fw.Color("#1d2433"), accent=fw.Color("#2463d8"), radius=9),
}


class Gallery(fw.MarginContainer):
    def _ready(self) -> None:
        self.anchors_preset, self.margin = fw.LayoutPreset.FULL_RECT, 18
        self.backdrop = fw.ColorRect(top_level=True, z_index=-1, anchors_preset=fw.LayoutPreset.FULL_RECT)
        self.add_child(self.backdrop)
        self.rebind_menu = self.add_child(fw.RebindMenu(visible=False))
        self.debugger = self.add_child(fw.InputDebugger())
        self.get_tree().service(fw.Commands).register("palette", self.use_palette, f"One of {', '.join(PALETTES)}.")

        page = self.add_child(fw.VBoxContainer(separation=12))
        self.add_header(page.add_child(fw.HBoxContainer(separation=10)))
        self.pages = page.add_child(fw.TabContainer(name="Pages", size_flags_vertical=FILL))
        self.pages.add_theme_override("panel", fw.StyleBoxEmpty(content_margin_top=12))
        self.add_page("Basics")
        self.status = page.add_child(fw.Label(theme_type_variation="Caption", clip_text=True))
        self.add_buttons(self.card("Buttons"))
        self.add_choices(self.card("Choices"))
        self.add_text(self.card("Text"))
        self.add_ranges(self.card("Ranges and pictures"))
        self.add_list(self.card("Scrolling"))
        self.add_controls(self.card("Controls"))
        self.add_page("More")
        for title, fill in CARDS.items():
            fill(self.card(title), self.say)
        self.use_palette("Night")
        self.say("Tab, the arrows, the D-pad and the stick all move the focus.")
        self.find_child("Play").grab_focus()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        for action in filter(event.is_action_pressed, event.get_actions()):
            if not action.startswith("ui_"):
                self.say(f"The UI had no use for that, so the game got: {action}")

    def say(self, text: str) -> None:
        self.status.text = text

    def use_palette(self, name: str) -> None:
        if (name := name.capitalize()) not in PALETTES:
            raise fw.CommandLineError(f"the palettes are {', '.join(PALETTES)}")
        palette = PALETTES[name]
        self.theme = self.rebind_menu.theme = fw.Theme.from_palette(palette)
        self.backdrop.color = palette.surface.darkened(0.1 if name == "Paper" else 0.38)
        self.palettes.selected = list(PALETTES).index(name)

    def add_page(self, title: str) -> None:
        self.cards = self.pages.add_child(fw.GridContainer(name=title, columns=3))
        self.cards.theme_overrides = {"h_separation": 12, "v_separation": 12}

    def card(self, title: str) -> fw.VBoxContainer:
        panel = self.cards.add_child(fw.PanelContainer(size_flags_horizontal=FILL, size_flags_vertical=FILL))
        column = panel.add_child(fw.VBoxContainer(name=title, separation=8))
        column.add_child(fw.Label(text=title, theme_type_variation="HeaderSmall"))
        return column

    def add_header(self, row: fw.HBoxContainer) -> None:
        row.add_child(fw.Label(text="Widget gallery", theme_type_variation="HeaderLarge"))
        row.add_spacer()
        mirror = row.add_child(fw.CheckButton(name="Mirror", text="Right to left"))
        mirror.toggled.connect(lambda is_on: self.set("layout_direction", fw.LayoutDirection.RTL if is_on else 0))
        row.add_child(fw.Label(text="Palette", theme_type_variation="Caption"))
        self.palettes = row.add_child(fw.OptionButton(name="Palette", items=PALETTES))
        self.palettes.item_selected.connect(lambda index: self.use_palette(self.palettes.get_item_text(index)))

    def add_buttons(self, column: fw.VBoxContainer) -> None:
        grid = column.add_child(fw.GridContainer(columns=2, theme_overrides={"h_separation": 8, "v_separation": 8}))
        for button in (
            fw.Button(name="Play", text="Play", theme_type_variation="PrimaryButton"),
            fw.Button(name="Quicksave", text="Quicksave (F5)", shortcut="f5"),
            fw.Button(name="Icon", text="Icon", icon=glow(18, "#ffd45e")),
            fw.Button(name="Toggle", text="Toggle", toggle_mode=True, button_pressed=True),
            fw.Button(name="Flat", text="Tooltip", flat=True, tooltip_text="A tooltip appears when the pointer rests."),
            fw.Button(name="Disabled", text="Disabled", disabled=True),
        ):
            grid.add_child(button).size_flags_horizontal = FILL
            button.pressed.connect(partial(self.say, f"{button.text} was pressed."))
        column.add_child(fw.HSeparator())
        dialog = fw.ConfirmationDialog(title="Delete this save?", ok_button_text="Delete")
        dialog.dialog_text = "While a popup is open, it has the focus and the game gets no input."
        dialog.confirmed.connect(partial(self.say, "Confirmed."))
        dialog.canceled.connect(partial(self.say, "Canceled."))
        column.add_child(dialog)
        note = column.add_child(fw.PopupPanel())
        note.add_child(fw.Label(text="A click outside closes this."))
        row = column.add_child(fw.HBoxContainer(separation=8))
        for name, text, popup in ("Ask", "Open a dialog…", dialog), ("Note", "A note…", note):
            row.add_child(fw.Button(name=name, text=text, size_flags_horizontal=FILL)).pressed.connect(
                popup.popup_centered
            )

    def add_choices(self, column: fw.VBoxContainer) -> None:
        column.add_child(fw.CheckBox(name="Subtitles", text="Subtitles", button_pressed=True))
        column.add_child(fw.CheckBox(name="Invert", text="Invert the camera"))
        column.add_child(fw.CheckButton(name="Rumble", text="Rumble", button_pressed=True))
        row, group = column.add_child(fw.HBoxContainer()), fw.ButtonGroup()
        for name in ("Easy", "Normal", "Hard"):
            row.add_child(fw.CheckBox(name=name, text=name, button_group=group, button_pressed=name == "Normal"))
        group.pressed.connect(lambda button: self.say(f"Difficulty: {button.name}"))
        sizes = column.add_child(fw.OptionButton(name="Size", items=["1280 × 720", "1920 × 1080", "3840 × 2160"]))
        sizes.set_item_disabled(2, True)

    def add_text(self, column: fw.VBoxContainer) -> None:
        field = column.add_child(fw.LineEdit(name="Name", placeholder_text="Your name", max_length=40))
        field.text_submitted.connect(lambda text: self.say(f"Hello, {text}."))
        column.add_child(fw.LineEdit(name="Password", text="open sesame", secret=True))
        column.add_child(fw.LineEdit(name="Seed", text="Read-only, but you can copy it", editable=False))
        wrapped = "Labels wrap to the room that they are given. Typing in a field moves nobody: é, ж and λ included."
        column.add_child(fw.Label(text=wrapped, autowrap_mode=fw.AutowrapMode.WORD_SMART))

    def add_ranges(self, column: fw.VBoxContainer) -> None:
        slider = column.add_child(fw.HSlider(name="Volume", value=65, step=5))
        bar = column.add_child(fw.ProgressBar(name="Meter", value=65))
        slider.value_changed.connect(partial(bar.set, "value"))
        row = column.add_child(fw.HBoxContainer(separation=10, size_flags_vertical=FILL))
        picture = row.add_child(fw.TextureRect(texture=glow(256, "#8fc1ff"), size_flags_horizontal=FILL))
        picture.expand_mode, picture.stretch_mode = fw.ExpandMode.IGNORE_SIZE, fw.StretchMode.KEEP_ASPECT_CENTERED
        row.add_child(fw.VSeparator())
        swatch = row.add_child(fw.ColorRect(name="Swatch", size_flags_horizontal=FILL))
        swatch.add_child(
            fw.ReferenceRect(anchors_preset=fw.LayoutPreset.FULL_RECT, border_color="white", editor_only=False)
        )
        swatch.add_child(fw.CenterContainer(anchors_preset=fw.LayoutPreset.FULL_RECT)).add_child(
            fw.Panel(custom_minimum_size=(56, 56))
        )
        hue = row.add_child(fw.VSlider(name="Hue", max_value=1, step=0.02))
        hue.value_changed.connect(lambda value: swatch.set("color", fw.Color.from_hsv(value, 0.5, 0.85)))
        hue.value = 0.44

    def add_list(self, column: fw.VBoxContainer) -> None:
        scroll = fw.ScrollContainer(name="Levels", horizontal_scroll_mode=fw.ScrollMode.DISABLED)
        column.add_child(scroll).size_flags_vertical = FILL
        rows = scroll.add_child(fw.VBoxContainer())
        for number in range(1, 101):
            row = rows.add_child(fw.Button(text=f"Level {number}", alignment=fw.HorizontalAlignment.LEFT))
            row.pressed.connect(partial(self.say, f"Level {number} was chosen."))

    def add_controls(self, column: fw.VBoxContainer) -> None:
        for action in ("jump", "interact", "save"):
            row = column.add_child(fw.HBoxContainer())
            row.add_child(fw.Label(text=action.capitalize(), size_flags_horizontal=FILL))
            row.add_child(fw.ActionPrompt(name=f"Prompt_{action}", action=action, theme_type_variation="KeyCap"))
        column.add_spacer()
        column.add_child(fw.Button(name="Rebind", text="Change controls…")).pressed.connect(self.rebind_menu.show)
        row = column.add_child(fw.HBoxContainer(separation=8))
        console = row.add_child(fw.Button(name="OpenConsole", text="Console (`)", size_flags_horizontal=FILL))
        console.pressed.connect(self.debugger.open_console)
        trace = row.add_child(fw.Button(name="TraceInput", text="Trace input (F12)", size_flags_horizontal=FILL))
        trace.pressed.connect(lambda: self.debugger.set("tracing", not self.debugger.tracing))
