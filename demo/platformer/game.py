"""The race: who controls whom, and who wins."""

from dataclasses import replace

import framework as fw
from framework import Vector2

from .backdrop import Backdrop
from .effects import ASSETS, play, sounds, sparkle
from .hud import Hud
from .menu import Menu
from .records import Records
from .runners import Ghost, RaceControls, Runner
from .things import CLASSES, Flag

ACTIONS = ("move_left", "move_right", "jump", "sprint", "swap", "rename", "restart", "pause")
RIVAL_DELAY = 1.0  # a head start, in seconds


class Platformer(fw.Node2D):
    def _ready(self) -> None:
        root, input_map = self.get_tree().root, self.get_tree().input_map
        for action in ACTIONS:
            if not input_map.has_action(action):  # so that project.yaml is safe to experiment with
                input_map.add_action(action)
        self.records: Records = root.get_node_or_null("Records") or root.add_child(Records())
        self.elapsed = 0.0
        sounds()  # now, and not as a hitch at the first coin
        self.add_child(Backdrop())
        level = self.add_child(fw.load_tiled_map(ASSETS / "level.tmx", classes=CLASSES))
        self.flag: Flag = level.find_children(kind=Flag)[0]
        self.flag.reached.connect(self.finish)

        start = level.find_child("Start").position
        self.ghost = self.records.best and self.add_child(Ghost(self.records.best, position=start))
        self.rival = self.add_child(Runner("rival", "Rival", position=start - Vector2(48, 0)))
        self.hero = self.add_child(Runner("hero", "Hero", position=start, controls=RaceControls(self.flag)))
        self.favourite = self.hero  # whom the camera follows, and the player controls
        self.create_tween().tween_callback(self.start_rival).set_delay(RIVAL_DELAY)

        limits = {"limit_left": 0, "limit_top": 0, "limit_bottom": 540, "limit_right": self.flag.position.x + 170}
        self.camera = self.hero.add_child(fw.Camera2D(position=(90, 0), position_smoothing_enabled=True, **limits))
        self.hud = self.add_child(Hud())
        self.hud.name_field.text = self.records.player_name
        self.hud.name_field.text_changed.connect(self.rename)
        self.rename(self.records.player_name)
        self.menu = self.add_child(Menu())
        self.add_child(fw.InputDebugger())
        if self.records.has_played:
            self.take_over()

    def _input(self, event: fw.InputEvent) -> None:
        if not self.records.has_played and event.is_pressed() and not isinstance(event, fw.InputEventMouse):
            self.take_over()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("swap"):
            self.swap()
        elif event.is_action_pressed("restart"):
            self.get_tree().reload_current_scene()
        elif event.is_action_pressed("pause"):
            self.menu.open()

    def _physics_process(self, delta: float) -> None:
        self.elapsed += delta

    def _process(self, delta: float) -> None:
        self.hud.coins.text = str(self.favourite.coins)
        self.hud.clock.text = f"{self.favourite.run.seconds or self.elapsed:.1f} s"

    def start_rival(self) -> None:
        other = self.rival if self.favourite is self.hero else self.hero
        other.controls = RaceControls(self.flag)

    def take_over(self) -> None:
        self.records.has_played = True
        self.hero.controls = fw.InputController()
        self.hud.banner.hide()
        self.rename(self.records.player_name)

    def swap(self) -> None:
        """Neither runner can tell that anything has changed."""
        self.hero.controls, self.rival.controls = self.rival.controls, self.hero.controls
        self.favourite = self.rival if self.favourite is self.hero else self.hero
        self.camera.reparent(self.favourite, keep_global_transform=False)
        self.rename(self.records.player_name)

    def rename(self, name: str) -> None:
        self.records.player_name = name
        self.hero.tag.text, self.rival.tag.text = "Hero", "Rival"
        if self.records.has_played or name:
            self.favourite.tag.text = name or "You"

    async def finish(self, runner: Runner) -> None:
        if runner.run.seconds is not None:
            return
        runner.run.seconds = self.elapsed
        if runner is not self.favourite:
            return
        other = self.rival if runner is self.hero else self.hero
        heading = "You win!" if other.run.seconds is None else "Second place"
        details = f"{self.elapsed:.2f} seconds and {runner.coins} coins"
        run_so_far = replace(runner.run, tape=fw.InputTape(runner.run.tape))
        if self.records.has_played and runner is self.hero and self.records.submit(run_so_far):
            details += "\nA new best: race its ghost!"
        play("win", runner)
        for color in ("#ffd23f", "#2ec4b6", "#ff5d73"):
            sparkle(color, runner, amount=30, speed=330)
        await self.get_tree().create_timer(1.2, process_always=False)
        if self.records.has_played:
            self.menu.open(heading, details, focus="Race again")
        else:
            self.get_tree().reload_current_scene()
