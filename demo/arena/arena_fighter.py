"""A seat in the arena. The same node is played by whoever sits in it: you, a bot or a remote player."""

from math import tau

from arena_effects import Effects
from arena_field import BOUNDS
from arena_movement import FighterMovement

import framework as fw

RADIUS = 14
FULL_HEALTH = 3
MOVEMENT = FighterMovement()

_DARK = fw.Color("#0b0e1a")


class PlayerControls(fw.InputController):
    """Aims with the mouse, or aims and fires with a stick or the arrows. The rest comes from the actions' names."""

    _uses_mouse = False

    @property
    def aim(self) -> fw.Vector2:
        if not self.is_multiplayer_authority():
            return fw.Vector2.ZERO
        stick = self._stick()
        self._uses_mouse = not stick and (self._uses_mouse or bool(self.input.get_mouse_delta()))
        return self.pawn.get_local_mouse_position().normalized() if self._uses_mouse else stick

    @property
    def fire_held(self) -> bool:
        return self.is_multiplayer_authority() and (
            self.input.is_action_pressed("fire") or self._stick().length() > 0.6
        )

    def _stick(self) -> fw.Vector2:
        return self.input.get_vector("aim_left", "aim_right", "aim_up", "aim_down")


class Fighter(fw.Pawn2D):
    fired = fw.Signal["Fighter"]()

    collision_layer = 2  # fighters pass through each other, so only the host's word ever corrects a prediction
    z_index = 2
    color = fw.Color.WHITE
    effects: Effects
    player_id = 0
    """On the host, whose seat it is, or 0. A bot stands in while that player is cut off."""

    # The host sets these, and the synchronizer tells everyone else.
    title = ""
    is_bot = True
    score = 0
    health = FULL_HEALTH
    is_shielded = False
    has_spread = False

    def _ready(self) -> None:
        self.movement = MOVEMENT
        self.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=RADIUS)))
        self.controls = self.player_controls = PlayerControls()
        self.look = self.add_child(Look(fighter=self))
        properties = ["title", "is_bot", "score", "health", "is_shielded", "has_spread"]
        self.synchronizer = self.add_child(fw.MultiplayerSynchronizer(properties=properties))
        self._shots_seen, self._health_seen, self._was_dashing = 0, self.health, False

    @property
    def is_local_player(self) -> bool:
        return self.is_multiplayer_authority() and not self.is_bot

    @property
    def can_be_hit(self) -> bool:
        return self.health > 0 and not self.is_shielded and not self.motion.dash_left

    def _physics_process(self, delta: float) -> None:
        motion = self.motion
        if motion.shots == self._shots_seen + 1:  # any other change is a correction, or a late join
            self.fired.emit(self)
        if motion.dash_left and not self._was_dashing:
            self.effects.play("dash")
            self.effects.burst(self.position, self.color, 22)
        if self.health < self._health_seen:
            self.look.flash = 1.0
            self.effects.play("hit" if self.health else "down")
            self.effects.burst(self.position, self.color, 28 if self.health else 75)
        self._shots_seen, self._health_seen, self._was_dashing = motion.shots, self.health, motion.dash_left > 0


class Look(fw.Node2D):
    fighter: Fighter
    flash = 0.0

    def _process(self, delta: float) -> None:
        self.flash = max(self.flash - 5 * delta, 0)
        self.visible = self.fighter.health > 0
        self.queue_redraw()

    def _draw(self) -> None:
        fighter, here = self.fighter, fw.Vector2.ZERO
        motion, color = fighter.motion, fighter.color.lerp(fw.Color.WHITE, self.flash)
        for step in (3, 2, 1) if motion.dash_left else ():
            self.draw_circle(motion.velocity * -0.018 * step, RADIUS - 2 * step, color._replace(a=0.4 - 0.1 * step))
        self.draw_circle(here, RADIUS + 7, color._replace(a=0.12))
        recoil = 6 * (motion.reload_left / MOVEMENT.reload_time) ** 2
        for angle in (-0.4, 0.4, 0) if fighter.has_spread else (0,):
            self.draw_line(here, motion.facing.rotated(angle) * (RADIUS + 10 - recoil), color.lightened(0.5), 6)
        self.draw_circle(here, RADIUS, color)
        self.draw_circle(here, RADIUS - 4, _DARK)
        self.draw_circle(motion.facing * 3, 5, color.lightened(0.5))
        if fighter.is_shielded:
            self.draw_circle(here, RADIUS + 9, fw.Color(1, 1, 1, 0.5), filled=False, width=1.5)
        if fighter.is_local_player:
            charge = 1 - motion.dash_wait / MOVEMENT.dash_cooldown
            self.draw_arc(
                here, RADIUS + 5, -tau / 4, tau * (charge - 0.25), 28, fw.Color(1, 1, 1, 0.3 + 0.6 * charge), 2
            )
        self._draw_tags(color)

    def _draw_tags(self, color: fw.Color) -> None:
        fighter = self.fighter
        is_at_top, is_at_bottom = fighter.position.y < BOUNDS.position.y + 44, fighter.position.y > BOUNDS.end.y - 36
        pips_y = -RADIUS - 17 if is_at_bottom else RADIUS + 13  # the tags stay inside the field
        title_y = RADIUS + 31 if is_at_top else -RADIUS - (22 if is_at_bottom else 14)
        for pip in range(FULL_HEALTH):
            shade = color if pip < fighter.health else color._replace(a=0.2)
            self.draw_rounded_rect(fw.Rect2(-16 + 11 * pip, pips_y, 10, 4), shade, 2)
        font = fw.Font.default(bold=fighter.is_local_player)
        corner = fw.Vector2(-font.get_string_size(fighter.title, font_size=12).x / 2, title_y)
        shade = fw.Color(1, 1, 1, 0.5 if fighter.is_bot else 1)
        self.draw_string(font, corner, fighter.title, font_size=12, modulate=shade)
