"""`OptionsMenu`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from framework.audio import AudioServer
from framework.audio.server import MASTER
from framework.core import Property, Vector2i
from framework.core.errors import unknown
from framework.input.builtin_actions import is_builtin
from framework.options.options import VOLUME, Options
from framework.options.rows import Chooser, Level, Switch
from framework.scene import ContentScaleStretch, TranslationServer, translatable
from framework.ui.containers.box import GridContainer, HBoxContainer
from framework.ui.control.control import Control
from framework.ui.enums import SizeFlags, VerticalAlignment
from framework.ui.parts import Part
from framework.ui.rebinding.rebind_menu import RebindMenu
from framework.ui.theme.text import as_text
from framework.ui.widgets.button import Button
from framework.ui.widgets.label import Label
from framework.ui.widgets.menu_screen import MenuScreen
from framework.ui.words import verbatim

SECTIONS = ("language", "display", "sound", "controls")

_USUAL_HEIGHTS = (540, 720, 900, 1080, 1440, 2160)
_WIDTH = 220


class Row(NamedTuple):
    option: str
    title: str
    kind: type[Switch | Chooser | Level]
    choices: Callable[[], Mapping[Any, str]] = dict
    default: Any = None


def _as_sections(names: Sequence[str]) -> tuple[str, ...]:
    for name in (names := (names,) if isinstance(names, str) else tuple(names)):
        if name not in SECTIONS:
            raise ValueError(unknown("section", name, SECTIONS))
    return names


class OptionsMenu(MenuScreen):
    """A modal screen for the language, display, volumes and controls, all remembered: `add_child(OptionsMenu())`.

    It works while the tree is paused. Closing it hides it, and `show()` opens it again.
    """

    title = Property("Options", as_text, "_fw_remake")
    """The heading."""
    sections = Property[Sequence[str]](SECTIONS, _as_sections, "_fw_remake")
    """Which of "language", "display", "sound" and "controls" it has. One with nothing to choose is left out."""

    _fw_own_rows: tuple[Row, ...] = ()
    _fw_controls: Mapping[str, Switch | Chooser | Level] = {}
    _fw_shown_rows: list[tuple[str, str]] | None = None

    def add_option(self, name: str, title: str, default: Any, choices: Mapping[Any, str] | Sequence[str] = ()) -> None:
        """Adds a row for one of the game's own `Options`.

        That is a switch for a bool, a slider for a number from 0 to 1, or a list of `choices`: texts, by their values.
        """
        listed = dict(choices) if isinstance(choices, Mapping) else {each: each for each in choices}
        if not (default in listed if listed else isinstance(default, int | float) and 0 <= default <= 1):
            raise ValueError(f"the default of {name!r} is a bool, from 0 to 1, or among its choices: not {default!r}")
        kind = Chooser if listed else Switch if isinstance(default, bool) else Level
        row = Row(name, as_text(title), kind, listed.copy, default)
        self._fw_own_rows = (*(each for each in self._fw_own_rows if each.option != name), row)
        self._fw_remake()

    def get_control(self, name: str) -> Any:
        """The switch, slider or list for an option, such as "fullscreen" or "volume/Master", once it is ready."""
        self._fw_theme_changed()  # which makes the rows again, if the game has freed them
        if name not in self._fw_controls:
            raise KeyError(unknown("option", name, self._fw_controls))
        return self._fw_controls[name]

    @Part
    def _fw_rebinding(self) -> RebindMenu:
        menu = RebindMenu(visible=False)
        menu.closed.connect(self._fw_rebinding_closed)
        return menu

    @property
    def rebind_menu(self) -> RebindMenu:
        """What its Controls button opens. Set `actions` and `titles` on it."""
        return self._fw_rebinding

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_own_rows = original._fw_own_rows

    def _fw_rows(self) -> Iterator[Row]:
        """They are the same on any machine, so that a recorded click lands where it did."""
        tree = self.get_tree()
        if "language" in self.sections and len(tree.service(TranslationServer).get_languages()) > 1:
            yield Row("language", translatable("Language"), Chooser, self._fw_languages)
        if "display" in self.sections:
            yield Row("fullscreen", translatable("Fullscreen"), Switch)
            yield Row("window_size", translatable("Window size"), Chooser, self._fw_window_sizes)
            yield Row("current_screen", translatable("Monitor"), Chooser, self._fw_monitors)
            yield Row("vsync", translatable("V-Sync"), Switch)
        for bus in tree.service(AudioServer).get_bus_names() if "sound" in self.sections else ():
            yield Row(VOLUME + bus, translatable("Volume") if bus == MASTER else bus, Level)
        yield from self._fw_own_rows

    def _fw_languages(self) -> dict[str, str]:
        """Each under its own name, for a player who cannot read the present one."""
        server = self.get_tree().service(TranslationServer)
        locales = dict.fromkeys([*server.get_languages(), server.locale])
        return {each: server.get_locale_name(each, each) for each in locales}

    def _fw_window_sizes(self) -> dict[Vector2i, str]:
        """Those of the game's shape that fit a monitor. Pixel art gets whole multiples."""
        root = self.get_tree().root
        size, room = root.content_scale_size, max(each.size for each in root.screens)
        is_whole = root.pixel_art or root.content_scale_stretch is ContentScaleStretch.INTEGER
        scales = [1, *(max(each // size.y, 1) if is_whole else each / size.y for each in _USUAL_HEIGHTS)]
        sizes = {Vector2i((size * scale).round()) for scale in scales if scale >= 1}
        fitting = {each for each in sizes if each.x <= room.x and each.y <= room.y}
        return {each: f"\u200e{each.x} \xd7 {each.y}" for each in sorted({*fitting, root.window_size})}

    def _fw_monitors(self) -> dict[int, str]:
        screens = enumerate(self.get_tree().root.screens)
        return {at: f"\u200e{at + 1}: {screen.size.x} \xd7 {screen.size.y}" for at, screen in screens}

    def _fw_make_rows(self) -> Control:
        options, grid = self.get_tree().service(Options), GridContainer(columns=2)
        options._apply_saved()
        grid.add_theme_override("h_separation", 24)
        grid.add_theme_override("v_separation", 8)
        controls: dict[str, Switch | Chooser | Level] = {}
        self._fw_controls = controls
        self._fw_shown_rows = [row[:2] for row in self._fw_rows()]
        for row in self._fw_rows():
            control = controls[row.option] = row.kind(options, row.option)
            if row in self._fw_own_rows:
                options._defaults[row.option] = row.default
            elif isinstance(control, Chooser):
                verbatim(control)
            shown = control._fw_beside_its_value() if isinstance(control, Level) else control
            shown.custom_minimum_size = _WIDTH * (not isinstance(control, Switch)), 0
            title = Label(text=row.title, custom_minimum_size=(140, 32), size_flags_horizontal=SizeFlags.EXPAND_FILL)
            grid.add_child(title).vertical_alignment = VerticalAlignment.CENTER
            grid.add_child(shown)
        return grid

    def _fw_fill_footer(self, footer: HBoxContainer) -> None:
        self._fw_controls_button = footer.add_child(Button(name="Controls", text="Controls"))
        self._fw_controls_button.pressed.connect(self._fw_open_rebinding)
        footer.add_spacer()
        reset = footer.add_child(Button(name="Reset", text="Reset to defaults"))
        reset.pressed.connect(self.get_tree().service(Options).reset)

    def _fw_ready(self) -> None:
        tree = self.get_tree()
        tree.service(Options).changed.connect(self._fw_show_values)
        tree.service(TranslationServer).translation_changed.connect(self._fw_show_values)
        tree.root.window_changed.connect(self._fw_show_values)
        super()._fw_ready()

    def _fw_visibility_changed(self) -> None:
        if self.visible and self._fw.is_inside_tree and self._fw_has_popup() and not self._fw_is_up_to_date():
            self._fw_menu_popup.free()  # the game has added a bus or a language
        super()._fw_visibility_changed()

    def _fw_is_up_to_date(self) -> bool:
        return self._fw_shown_rows == [row[:2] for row in self._fw_rows()]

    def _fw_opening(self) -> None:
        has_actions = any(not is_builtin(each.action) for each in self.get_tree().input_map.get_slots(with_axes=True))
        self._fw_controls_button.visible = "controls" in self.sections and has_actions
        self._fw_show_values()

    def _fw_show_values(self, _: str = "") -> None:
        if self._fw.is_inside_tree and self._fw_has_popup():
            for row in self._fw_rows():
                if isinstance(control := self._fw_controls.get(row.option), Chooser):
                    control._fw_choices = row.choices()
                if control is not None:
                    control._fw_show_option()

    def _fw_open_rebinding(self) -> None:
        menu = self.rebind_menu
        menu.layer, menu.theme = self.layer + 1, self.theme
        self._fw_menu_popup.modulate = self._fw_menu_popup.modulate.with_alpha(0)
        menu.show()

    def _fw_rebinding_closed(self) -> None:
        self._fw_menu_popup.modulate = self._fw_menu_popup.modulate.with_alpha(1)
