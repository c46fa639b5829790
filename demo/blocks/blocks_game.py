"""A first-person block builder. Run it with `framework run demo/blocks`; Escape lists the controls."""

import numpy as np
from blocks_art import sound
from blocks_hud import Hud
from blocks_inventory import SLOTS, Inventory
from blocks_island import CRYSTALS, START
from blocks_kinds import Block
from blocks_player import Player
from blocks_scenery import Chips, Sea, Sky
from blocks_screens import Screens
from blocks_sheep import Sheep
from blocks_sign import Sign
from blocks_terrain import Cell, Terrain

import framework as fw

FLOCK = ((29, 46, -2.2, "#f4f1ea"), (33, 42, 2.0, "#f4f1ea"), (26, 43, -1.2, "#f2b8cf"), (44, 30, 0.0, "#8b7767"))


class Blocks(fw.Node):
    def _ready(self) -> None:
        self.process_mode = fw.ProcessMode.ALWAYS  # the switches work in menus too
        world = self.add_child(fw.Node3D(name="World", process_mode=fw.ProcessMode.PAUSABLE))
        self.inventory = Inventory()
        self.terrain = world.add_child(Terrain())
        self.sky = world.add_child(Sky())
        world.add_child(Sea())
        self.sign = world.add_child(Sign(self.sky, self.terrain.ground_at(START[0] + 3, START[1] - 4)))
        self.hero = world.add_child(Player(self.terrain, self.inventory))
        self.hero.position = self.terrain.ground_at(*START) + fw.Vector3.UP * 0.9
        for x, z, yaw, wool in FLOCK:
            world.add_child(Sheep(self.hero, self.terrain.ground_at(x, z), yaw, wool))
        self.screens = self.add_child(Screens(self.hero))
        self.hud = self.add_child(Hud(self.inventory))
        self.chime = self.add_child(fw.AudioStreamPlayer(stream=sound("chime")))

        self.buried = {tuple(cell) for cell in np.argwhere(self.terrain.cells == Block.CRYSTAL).tolist()}
        self.show_score()
        self.terrain.block_broken.connect(world.add_child(Chips()).burst)
        self.terrain.block_broken.connect(self.on_block_broken)
        self.get_tree().root.focus_exited.connect(self.on_focus_lost)
        self.input.mouse_mode = fw.MouseMode.CAPTURED

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        window, camera, pressed = self.get_tree().root, self.hero.camera, event.is_action_pressed
        for slot in range(SLOTS):
            if pressed(f"slot_{slot + 1}"):
                self.inventory.select(slot)
        if step := pressed("next_slot") - pressed("previous_slot"):
            self.inventory.select(self.inventory.slot + step)
        if pressed("toggle_capture") and not self.screens.current:
            is_captured = self.input.mouse_mode is fw.MouseMode.CAPTURED
            self.input.mouse_mode = fw.MouseMode.VISIBLE if is_captured else fw.MouseMode.CAPTURED
            self.hud.announce("The mouse is free: click to play on" if is_captured else "")
        if pressed("toggle_wireframe"):
            camera.wireframe = not camera.wireframe
        if pressed("toggle_vsync"):
            window.vsync = not window.vsync
            self.hud.announce("VSync on" if window.vsync else "VSync off")
        if pressed("toggle_fps"):
            self.hud.fps.visible = not self.hud.fps.visible
        if pressed("toggle_mode"):
            self.inventory.set_creative(not self.inventory.is_creative)
            self.hud.announce("Fly, and build freely" if self.inventory.is_creative else "Dig for what you build")

    def on_block_broken(self, cell: Cell, block: Block) -> None:
        if cell in self.buried:  # a crystal that the player placed does not count
            self.buried.remove(cell)
            self.chime.play()
            self.show_score()
            self.hud.announce(f"A crystal! {len(self.buried)} to go" if self.buried else "You found them all!", 4)

    def on_focus_lost(self) -> None:
        if self.input.mouse_mode is fw.MouseMode.CAPTURED:
            self.screens.open("pause")

    def show_score(self) -> None:
        self.hud.score.text = f"Crystals {CRYSTALS - len(self.buried)} / {CRYSTALS}"
