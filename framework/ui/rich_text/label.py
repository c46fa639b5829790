"""`RichTextLabel`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from math import inf
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self

from framework.core import Property, Signal, Vector2
from framework.core.assets import ProjectFiles
from framework.core.conversions import checked, not_nan, not_negative
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.input import CursorShape, InputEvent
from framework.text.enums import TRIMS
from framework.ui.containers.scrolling import Scrolling
from framework.ui.enums import (
    AutowrapMode,
    FocusMode,
    HorizontalAlignment,
    JustificationFlag,
    LineBreakFlag,
    StructuredTextParser,
    TextDirection,
    VerticalAlignment,
    VisibleCharactersBehavior,
)
from framework.ui.parts import Part
from framework.ui.rich_text import geometry
from framework.ui.rich_text.bbcode import as_bbcode, read
from framework.ui.rich_text.content import Picture
from framework.ui.rich_text.document import Document
from framework.ui.rich_text.effects import RichTextEffect, as_effects
from framework.ui.rich_text.files import load_from
from framework.ui.rich_text.page import Page
from framework.ui.rich_text.reader import Reader
from framework.ui.rich_text.view import View
from framework.ui.theme.text import as_text
from framework.ui.widgets.label import FILLS_ALL_BUT_THE_LAST

if TYPE_CHECKING:
    from framework.ui.widgets.edit_menu import EditMenu
    from framework.ui.widgets.popup_menu import PopupMenu

Arguments = ParamSpec("Arguments")
_MENU = "copy", "select_all"


def _writer(method: Callable[Concatenate[Document, Arguments], None]) -> Callable[Concatenate[Any, Arguments], None]:
    """Makes one of the document's methods a method of the label."""

    @wraps(method)
    def write(label: Any, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        method(label._fw_document, *arguments, **keywords)
        label._fw_content_changed()

    return write


def _as_stops(stops: Iterable[float]) -> tuple[float, ...]:
    return tuple(map(not_negative, stops))


class RichTextLabel(Scrolling):
    """Text with styles, links, pictures, lists, tables and moving effects, from BBCode or from calls.

    Its characters are what a reader counts as one: a picture, or a letter with all its accents.
    """

    meta_clicked = Signal[Any]()
    """Emitted with a link's data when it is clicked, or accepted by keys or a gamepad."""
    meta_hover_started = Signal[Any]()
    """Emitted when the pointer or the focus comes to a link."""
    meta_hover_ended = Signal[Any]()
    finished = Signal[()]()
    """Emitted late in a frame in which its content changed."""

    bbcode_enabled = Property(False, bool, "_fw_reading_changed")
    """Whether `text` is read as BBCode. `append_text` always is."""
    allow_unclosed_tags = Property(False, bool, "_fw_reading_changed")
    """Whether a tag that is never closed lasts to the end, as in Godot, instead of showing as text."""
    custom_effects = Property[tuple[RichTextEffect, ...]]((), as_effects, "_fw_reading_changed")
    """The game's own tags."""
    fit_content = Property(False, bool, "_fw_look_changed")
    """Whether it asks for the height of its text and, if that does not wrap, for the width too."""
    autowrap_mode = Property(AutowrapMode.WORD_SMART, AutowrapMode, "_fw_look_changed")
    """Where long lines break."""
    autowrap_trim_flags = Property(TRIMS, LineBreakFlag, "_fw_look_changed")
    """With none of its TRIM flags, the spaces at a break stay on their lines."""
    justification_flags = Property(FILLS_ALL_BUT_THE_LAST, JustificationFlag, "_fw_look_changed")
    """How FILL widens its lines. By default it leaves the last of a paragraph, unless that is also the first."""
    horizontal_alignment = Property(HorizontalAlignment.LEFT, HorizontalAlignment, "_fw_look_changed")
    """For paragraphs that have none of their own."""
    vertical_alignment = Property(VerticalAlignment.TOP, VerticalAlignment)
    """Where text that leaves room sits. FILL spreads its paragraphs out."""
    tab_size = Property[int](4, int, "_fw_look_changed")
    """How many spaces a tab or an indent is."""
    tab_stops = Property[tuple[float, ...]]((), _as_stops, "_fw_look_changed")
    """The pixels from each tab stop to the next, if they are not all alike."""
    scroll_active = Property(True, bool, "_fw_look_changed")
    """Whether the player can scroll text that does not fit."""
    scroll_following = Property(False, bool, "_fw_rearrange")
    """Whether it stays at the end as text is added, unless the player has scrolled away from there."""
    scroll_following_visible_characters = Property(False, bool, "_fw_rearrange")
    """Whether it scrolls to show the last of the `visible_characters`."""
    visible_characters_behavior = Property(
        VisibleCharactersBehavior.CHARS_AFTER_SHAPING, VisibleCharactersBehavior, "_fw_rearrange"
    )
    """With CHARS_BEFORE_SHAPING, a word that is being typed moves to the next line only once it is too long."""
    meta_underlined = Property(True, bool)
    """Whether links are underlined."""
    hint_underlined = Property(True, bool)
    """Whether text with a hint has a dotted line."""
    selection_enabled = Property(False, bool, "_fw_selectability_changed")
    """Whether the player can select and copy its text."""
    deselect_on_focus_loss_enabled = True
    """Whether losing the focus ends the selection."""
    shortcut_keys_enabled = True
    """Whether the keys for copying and selecting all work."""
    context_menu_enabled = False
    """Whether a right click opens a menu of those commands."""
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way its paragraphs run."""
    language = Property("", as_text, "_fw_look_changed")
    """Such as "ja", for letter shapes and line breaks. By default it is the player's."""
    structured_text_bidi_override = Property(StructuredTextParser.DEFAULT, StructuredTextParser, "_fw_look_changed")
    """Keeps the parts of a path, an address or a list in order."""
    structured_text_bidi_override_options = Property[tuple[Any, ...]]((), tuple, "_fw_look_changed")

    _fw_derived = ("focus_mode", "visible_characters", "visible_ratio")
    _fw_copied = (*Scrolling._fw_copied, "_fw_chosen_focus_mode", "_fw_revealed_part", "_fw_project_files")
    _fw_muted_hooks = frozenset({"_fw_process"})
    _fw_chosen_mouse_filter = None  # type: ignore[assignment]
    _fw_chosen_focus_mode: FocusMode | None = None
    _fw_project_files: ProjectFiles | None = None  # a Godot scene's
    _fw_source = ""
    _fw_revealed_part: int | float = -1  # a count or a ratio, whichever was set last
    _fw_is_added_to = _fw_has_news = False
    _fw_known_role: object = None

    add_text = _writer(Document.add_text)
    newline = _writer(Document.newline)
    add_image = _writer(Document.add_image)
    add_hr = _writer(Document.add_hr)
    push_dropcap = _writer(Document.push_dropcap)
    push_normal = _writer(Document.push_normal)
    push_bold = _writer(Document.push_bold)
    push_italics = _writer(Document.push_italics)
    push_bold_italics = _writer(Document.push_bold_italics)
    push_mono = _writer(Document.push_mono)
    push_font = _writer(Document.push_font)
    push_font_size = _writer(Document.push_font_size)
    push_language = _writer(Document.push_language)
    push_color = _writer(Document.push_color)
    push_bgcolor = _writer(Document.push_bgcolor)
    push_fgcolor = _writer(Document.push_fgcolor)
    push_outline_size = _writer(Document.push_outline_size)
    push_outline_color = _writer(Document.push_outline_color)
    push_underline = _writer(Document.push_underline)
    push_strikethrough = _writer(Document.push_strikethrough)
    push_meta = _writer(Document.push_meta)
    push_hint = _writer(Document.push_hint)
    push_customfx = _writer(Document.push_customfx)
    push_paragraph = _writer(Document.push_paragraph)
    push_indent = _writer(Document.push_indent)
    push_list = _writer(Document.push_list)
    push_table = _writer(Document.push_table)
    set_table_column_expand = _writer(Document.set_table_column_expand)
    push_cell = _writer(Document.push_cell)
    set_cell_row_background_color = _writer(Document.set_cell_row_background_color)
    set_cell_border_color = _writer(Document.set_cell_border_color)
    set_cell_padding = _writer(Document.set_cell_padding)
    set_cell_size_override = _writer(Document.set_cell_size_override)
    update_image = _writer(Document.update_image)
    push_context = _writer(Document.push_context)
    pop_context = _writer(Document.pop_context)
    pop = _writer(Document.pop)
    pop_all = _writer(Document.pop_all)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        label = super().__new__(cls)
        label._fw.on_free(RichTextLabel, label._fw_let_go)
        return label

    # Content

    @property
    def text(self) -> str:
        """What it starts with, translated. Setting it replaces all the content; other calls do not change it."""
        return self._fw_source

    @text.setter
    def text(self, text: str) -> None:
        self._fw_source = as_bbcode(text)
        self._fw_start_again(is_read=False)

    def append_text(self, bbcode: str) -> None:
        """Adds BBCode. For what players write, use `add_text`."""
        self._fw_read(self._fw_document, as_bbcode(bbcode))
        self._fw_content_changed()

    def parse_bbcode(self, bbcode: str) -> None:
        """`clear`, and then `append_text`."""
        bbcode = as_bbcode(bbcode)
        self.clear()
        self.append_text(bbcode)

    def clear(self) -> None:
        """Removes all the content. `text` stays as it is."""
        self._fw_start_again(is_read=True)

    def remove_paragraph(self, paragraph: int, no_invalidate: bool = False) -> bool:
        """Removes one, and says whether there was one. Taking the first from a long log costs nothing."""
        if not 0 <= paragraph < self.get_paragraph_count():
            return False
        self._fw_document.remove(paragraph)
        self._fw_content_changed()
        return True

    def install_effect(self, effect: RichTextEffect) -> None:
        """Adds to `custom_effects`."""
        self.custom_effects = (*self.custom_effects, effect)

    def get_parsed_text(self) -> str:
        """Its content without tags. A picture is a space."""
        return self._fw_page.spelled(0, inf, is_copy=False)

    def is_finished(self) -> bool:
        """Always true: it is laid out whenever that is needed."""
        return True

    # The typewriter

    @property
    def visible_characters(self) -> int:
        """How many characters it draws, or -1 for all."""
        part = self._fw_revealed_part
        return part if isinstance(part, int) else int(part * self.get_total_character_count())

    @visible_characters.setter
    def visible_characters(self, count: int) -> None:
        self._fw_reveal(int(count))

    @property
    def visible_ratio(self) -> float:
        """`visible_characters` as a fraction of the content. Tween it from 0 to 1 for a typewriter."""
        if isinstance(part := self._fw_revealed_part, float):
            return part
        return min(part / total, 1.0) if part >= 0 and (total := self.get_total_character_count()) else 1.0

    @visible_ratio.setter
    def visible_ratio(self, ratio: float) -> None:
        self._fw_reveal(-1 if ratio >= 1 else max(checked("visible_ratio", ratio, not_nan), 0.0))

    def get_total_character_count(self) -> int:
        """How many characters it has, with the line breaks."""
        return self._fw_page.count_letters()

    # Paragraphs and lines

    get_paragraph_count = geometry.get_paragraph_count
    get_line_count = geometry.get_line_count
    get_content_height = geometry.get_content_height
    get_content_width = geometry.get_content_width
    get_paragraph_offset = geometry.get_paragraph_offset
    get_line_offset = geometry.get_line_offset
    get_line_height = geometry.get_line_height
    get_line_width = geometry.get_line_width
    get_line_range = geometry.get_line_range
    get_character_line = geometry.get_character_line
    get_character_paragraph = geometry.get_character_paragraph
    get_visible_paragraph_count = geometry.get_visible_paragraph_count
    get_visible_line_count = geometry.get_visible_line_count
    get_visible_content_rect = geometry.get_visible_content_rect
    scroll_to_line = geometry.scroll_to_line
    scroll_to_paragraph = geometry.scroll_to_paragraph

    # The selection

    def select_all(self) -> None:
        """Selects everything, if `selection_enabled`."""
        if self.selection_enabled:
            self._fw_reader.select(self._fw_document.passages[0].serial, self._fw_document.serial)

    def deselect(self) -> None:
        """Ends the selection."""
        self._fw_reader.select(0, 0)

    def get_selected_text(self) -> str:
        """The selection, with tabs between a table's cells."""
        return self._fw_page.spelled(*self._fw_reader.selection, is_copy=True)

    def get_selection_from(self) -> int:
        """The first selected character, or -1."""
        start, end = map(self._fw_page.letter_of_serial, self._fw_reader.selection)
        return start if start < end else -1

    def get_selection_to(self) -> int:
        """The last selected character, or -1."""
        start, end = map(self._fw_page.letter_of_serial, self._fw_reader.selection)
        return end - 1 if start < end else -1

    def scroll_to_selection(self) -> None:
        """Scrolls the start of the selection to the top."""
        if (first := self.get_selection_from()) >= 0:
            self.scroll_to_line(self.get_character_line(first))

    def get_menu(self) -> PopupMenu:
        """Its context menu. Items that you add need ids from 100 on."""
        return self._fw_menu

    def menu_option(self, option: int) -> None:
        """Runs a command of the menu: 0 copies, and 1 selects all."""
        if option == _MENU.index("select_all"):
            self.select_all()
        elif option == _MENU.index("copy") and (text := self.get_selected_text()):
            self.get_tree().root.clipboard.text = text.replace("\r", "\n")

    # Input

    @property
    def focus_mode(self) -> FocusMode:
        """Left unset, it is ALL while it has links, text to select or somewhere to scroll, and otherwise NONE."""
        if self._fw_chosen_focus_mode is not None:
            return self._fw_chosen_focus_mode
        is_wanted = self.selection_enabled or self._fw_view.has_bar or self._fw_document.has_links
        return FocusMode.ALL if is_wanted else FocusMode.NONE

    @focus_mode.setter
    def focus_mode(self, mode: FocusMode) -> None:
        self._fw_chosen_focus_mode = FocusMode(mode)
        self._fw_availability_changed()

    def grab_focus(self, player: int | None = None) -> None:
        """As any Control's. If `focus_mode` is unset it becomes ALL, so that this works however short the text is."""
        if self._fw_chosen_focus_mode is None:
            self.focus_mode = FocusMode.ALL
        super().grab_focus(player)

    def get_cursor_shape(self, position: Vector2Like = Vector2.ZERO) -> CursorShape:
        if self._fw_reader.link_at(as_vector(position)) is not None:
            return CursorShape.POINTING_HAND
        return self.mouse_default_cursor_shape or (CursorShape.IBEAM if self.selection_enabled else CursorShape.ARROW)

    def _get_tooltip(self, at_position: Vector2) -> str:
        if (run := self._fw_reader.run_at(at_position)) is None:
            return self.tooltip_text
        own = run.thing.tooltip if isinstance(run.thing, Picture) else ""
        return own or (run.style.link.tooltip if run.style.link else "") or run.style.hint or self.tooltip_text

    @cached_property
    def _fw_reader(self) -> Reader:
        return Reader(self)

    @Part
    def _fw_menu(self) -> EditMenu:
        from framework.ui.widgets.edit_menu import EditMenu

        return EditMenu(_MENU, self.menu_option)

    def _fw_open_menu(self, point: Vector2) -> None:
        self._fw_menu._fw_open_at(self, point, _MENU[not self.get_selected_text() :] if self.selection_enabled else ())

    def _fw_gui_input(self, event: InputEvent) -> None:
        self._fw_reader.take(event)

    def _fw_used_directions(self) -> tuple[str, ...]:
        return self._fw_reader.used_directions()

    def _fw_abandon_press(self) -> None:
        self._fw_reader.let_go()

    def _fw_hover_changed(self) -> None:
        if not self._fw_hover_count and not self._fw_reader.is_selecting:
            self._fw_reader.pointer = None
            self._fw_reader.relight()

    def _fw_focus_changed(self) -> None:
        super()._fw_focus_changed()
        reader, menu = self._fw_reader, RichTextLabel._fw_menu.existing(self)
        if not self.has_focus() and self.deselect_on_focus_loss_enabled and (menu is None or not menu.visible):
            self.deselect()
        reader.chosen = None
        reader.choose_first_link() if self._fw_shows_focus() else reader.relight()

    def _fw_tick_focused(self, now: float) -> None:
        self._fw_reader.drag()

    def _fw_selectability_changed(self) -> None:
        self.deselect()
        self._fw_availability_changed()

    # Reading

    @cached_property
    def _fw_known_page(self) -> Page:
        return Page()

    @property
    def _fw_page(self) -> Page:
        """`text` is read as late as it can be: by then it is known whether it is BBCode, and in which language."""
        page = self._fw_known_page
        if page.source is None:
            page.source = self.atr(self._fw_source)
            (self._fw_read if self.bbcode_enabled else Document.add_text)(page.document, page.source)
        return page

    @property
    def _fw_document(self) -> Document:
        return self._fw_page.document

    def _fw_let_go(self) -> None:
        """A link's data or an effect may hold the label."""
        for name in ("_fw_known_page", "_fw_reader", "_fw_view", "_fw_custom_effects"):
            vars(self).pop(name, None)

    def _fw_read(self, document: Document, bbcode: str) -> None:
        effects = {each.bbcode: each for each in self.custom_effects}
        read(document, bbcode, effects, self._fw_load, self.allow_unclosed_tags)

    def _fw_load(self, path: str, kind: type) -> Any:
        own = self.get_tree().service(ProjectFiles) if self.is_inside_tree() else ProjectFiles()
        return load_from(self._fw_project_files or own, path, kind)

    def _fw_start_again(self, is_read: bool) -> None:
        self._fw_known_page = Page("" if is_read else None)
        self._fw_reader.chosen, self._fw_view.is_at_end = None, True
        self.deselect()
        self._fw_content_changed()
        self._fw_is_added_to = is_read

    def _fw_reading_changed(self) -> None:
        """`text` is not read again once calls have added to it, since what they added would be lost."""
        if self._fw_source and not self._fw_is_added_to:
            self._fw_start_again(is_read=False)

    def _fw_translation_changed(self) -> None:
        if self._fw_known_page.source not in (None, self.atr(self._fw_source)):
            self._fw_reading_changed()
        super()._fw_translation_changed()

    # Layout

    @cached_property
    def _fw_view(self) -> View:
        return View(self)

    def _fw_content_changed(self) -> None:
        self._fw_is_added_to = True
        self._fw_rearrange()
        if not self._fw_has_news and self.is_inside_tree():
            self._fw_has_news = True
            self.call_deferred(self._fw_tell_news)

    def _fw_tell_news(self) -> None:
        self._fw_has_news = False
        self._fw_reader.relight()
        self.finished.emit()

    def _fw_reveal(self, part: int | float) -> None:
        self._fw_revealed_part = part
        self.queue_redraw()
        if self.scroll_following_visible_characters:
            self._fw_rearrange()

    def _fw_rearrange(self) -> None:
        self._fw_bars.queue_sort()
        if self.fit_content:
            self.update_minimum_size()

    def _fw_look_changed(self) -> None:
        self._fw_view.setter = None
        super()._fw_look_changed()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.fit_content and self._fw_known_page.room != self._fw_view.width(has_bar=False):
            self.update_minimum_size()

    def _get_minimum_size(self) -> Vector2:
        """Ours has room for a line even if it is given none."""
        look = self._fw_look
        least = vector(1, 0 if look.is_godot else look.line_height)
        if self.fit_content:
            page = self._fw_view.lay_out(has_bar=False)
            least = vector(1 if self.autowrap_mode else page.width, page.height)
        return least + look.margins

    def _fw_arrange_view(self) -> None:
        document = self._fw_document
        self._fw_set_hook("_fw_process", document.moves)
        self._fw_has_own_drawing |= document.has_custom_effects
        self._fw_is_listened_to |= document.has_hints or self.context_menu_enabled  # so that it notices the mouse
        self.queue_redraw()
        self._fw_view.arrange()
        if not self._fw.is_freed and (role := (self.focus_mode, self._fw_is_listened_to)) != self._fw_known_role:
            self._fw_known_role = role
            self._fw_availability_changed()

    def _fw_scrolled(self) -> None:
        self._fw_view.scrolled()
        super()._fw_scrolled()

    # Drawing

    def _fw_process(self, delta: float) -> None:
        self._fw_document.now += delta
        self.queue_redraw()

    def _fw_emit_and_draw(self) -> None:
        """A game's effects are its own code, which runs with or without a window, as `_draw` does."""
        if self._fw_document.has_custom_effects:
            self._fw_view.paint()
        super()._fw_emit_and_draw()

    def _fw_draw(self) -> None:
        if not self._fw_document.has_custom_effects:
            self._fw_view.paint()
