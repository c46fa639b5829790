"""Scores, the banner and the chat."""

from arena_fighter import Fighter
from arena_menu import Menu

import framework as fw

MAX_CHAT_LENGTH = 80
_LINES_SHOWN, _LINE_SECONDS = 6, 9
_OUTLINED = {"outline_size": 4}
_HELP = "WASD  move       Mouse or arrows  fire       Space  dash       Enter  chat       Esc  menu and online play"


class Scoreboard(fw.Node2D):
    fighters: list[Fighter]
    goal = 1
    _shown: object = None

    def _process(self, delta: float) -> None:
        shown = [(each.title, each.score, each.is_bot, each.is_local_player) for each in self.fighters]
        if shown != self._shown:
            self._shown = shown
            self.queue_redraw()

    def _draw(self) -> None:
        bold = fw.Font.default(bold=True)
        for seat, fighter in enumerate(self.fighters):
            corner, color = fw.Vector2(16 + 169.5 * seat, 10), fighter.color
            edge = color if fighter.is_local_player else fw.Color("#27315a")
            self.draw_rounded_rect(fw.Rect2(corner, fw.Vector2(161, 42)), fw.Color("#141a2e"), 8, 1.5, edge)
            title, score = fighter.title + "  ·  bot" * fighter.is_bot, str(fighter.score)
            font = fw.Font.default(bold=not fighter.is_bot)
            self.draw_string(font, corner + fw.Vector2(11, 22), title, font_size=14, modulate=color)
            width = bold.get_string_size(score, font_size=18).x
            self.draw_string(bold, corner + fw.Vector2(151 - width, 24), score, font_size=18)
            for share, shade in ((1, color._replace(a=0.15)), (min(fighter.score / self.goal, 1), color)):
                self.draw_rounded_rect(fw.Rect2(corner + fw.Vector2(11, 31), fw.Vector2(140 * share, 4)), shade, 2)


class Hud(fw.CanvasLayer):
    """An autoload, so that the chat and the menu outlast each field."""

    submitted = fw.Signal[str]()

    def _ready(self) -> None:
        dim = fw.Color("#7c88b8")
        self.add_child(fw.Label(text=_HELP, font_size=13, font_color=dim, position=(22, 615)))
        self.status = self.add_child(fw.Label(font_size=13, font_color=dim, position=(718, 615), size=(300, 0)))
        self.status.horizontal_alignment = fw.HorizontalAlignment.RIGHT
        self.banner = self.add_child(fw.Label(font_size=40, theme_overrides={"outline_size": 8}))
        self.banner.position, self.banner.size = (0, 220), (1040, 0)
        self.banner.horizontal_alignment = fw.HorizontalAlignment.CENTER
        self.lines = self.add_child(fw.VBoxContainer(position=(32, 150), size=(420, 400), separation=1))
        self.lines.alignment = fw.AlignmentMode.END
        self.entry = self.add_child(fw.LineEdit(position=(30, 558), size=(420, 0), visible=False))
        self.entry.placeholder_text, self.entry.max_length = "Say something", MAX_CHAT_LENGTH
        self.entry.text_submitted.connect(self._on_submitted)
        self.entry.focus_exited.connect(self.entry.hide)
        self.menu = self.add_child(Menu())

    def add_line(self, text: str, color: fw.Color) -> None:
        line = self.lines.add_child(fw.Label(text=text, font_size=14, font_color=color, theme_overrides=_OUTLINED))
        line.autowrap_mode = fw.AutowrapMode.WORD_SMART
        fade = line.create_tween()
        fade.tween_interval(_LINE_SECONDS)
        fade.tween_property(line, "modulate:a", 0.0, 1).finished.connect(line.queue_free)
        if self.lines.get_child_count() > _LINES_SHOWN:
            self.lines.get_child(0).free()

    def _process(self, delta: float) -> None:
        api = self.multiplayer
        if not api.has_multiplayer_peer():
            self.status.text = "Offline"
        elif api.is_server():
            self.status.text = f"Hosting  ·  {len(api.get_peers())} joined"
        else:
            self.status.text = f"Ping {api.get_round_trip_time() * 1000:.0f} ms" if api.get_unique_id() else "Joining…"

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("chat"):
            self.entry.show()
            self.entry.grab_focus()  # from here on the keys are the text field's, and the fighter stops
        elif event.is_action_pressed("menu") and self.entry.visible:
            self._on_submitted("")
        elif event.is_action_pressed("menu"):
            self.menu.open()
        else:
            return
        self.get_viewport().set_input_as_handled()

    def _on_submitted(self, text: str) -> None:
        self.entry.clear()
        self.entry.release_focus()
        if text.strip():
            self.submitted.emit(text)
