"""Keeps a `RigidBody2D` and its pymunk body in step."""

# kernel
from __future__ import annotations

from math import copysign, inf, remainder, tau
from operator import attrgetter
from typing import TYPE_CHECKING, Any, final

from pymunk._chipmunk_cffi import lib

from framework.canvas.placement import inverse_of
from framework.core.native import native
from framework.core.transform2d import Transform2D
from framework.core.vector2 import Vector2, vector
from framework.physics.dynamics.shaped_body import MassiveBody
from framework.physics.dynamics.surfaces import Level
from framework.physics.grid import Collider, Grid
from framework.physics.proxy import Proxy

if TYPE_CHECKING:
    from framework.physics.fields import Ambient

by_serial = attrgetter("serial")

_RESTING_SPIN: float = 0.02
_STIR: float = 0.05
_ROOM: float = 32.0
_UNKNOWN: float = -1.0
# pymunk's own properties cost several times what these do.
_activate, _set_spin, _update_velocity = lib.cpBodyActivate, lib.cpBodySetAngularVelocity, lib.cpBodyUpdateVelocity


@final
@native
class DynamicBody:
    """Leads a `RigidBody2D`.

    A pymunk step moves bodies and then finds their new velocities, where Godot does the reverse. So the body is kept
    one step behind its node, and a velocity that a script sets meets the walls before it moves anything.
    """

    serial: int
    lag: float
    """How far its body is behind its node in seconds, if that is known."""
    row: int
    """Where its numbers start among those of the bodies that are awake, or -1."""
    is_asleep: bool = False
    has_own_fall: bool = False
    is_surveyed: bool = False
    ambient: Ambient | None = None
    """While it is in an area that changes gravity or damping."""
    motors: int = 0
    """How many turn it. They must have the last word on its spin."""

    # Its node's settings, and what follows from its shapes.
    can_sleep: bool = False
    is_custom: bool = False
    gravity_scale: float
    linear_damp: float
    angular_damp: float
    replaces_linear_damp: bool
    replaces_angular_damp: bool
    push: tuple[float, ...] | None = None
    make: object = None
    reach: float
    lever: float
    safe_stride: float
    centre: Vector2 | None = None

    # How it left its node: anything else is a script's doing.
    angle: float
    node_x: float = 0.0
    node_y: float = 0.0
    node_rotation: float = 0.0
    node_scale: Vector2 | None = None
    frame: tuple[float, ...] | None = None
    parts: object = None

    # The rectangle within which pymunk knows of everything fixed that it could hit.
    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0

    # While some of its contacts are not watched for seams: where it was, their normal, and how far it may go.
    is_gliding: bool = False
    glide_x: float = 0.0
    glide_y: float = 0.0
    glide_angle: float = 0.0
    glide_nx: float = 0.0
    glide_ny: float = 0.0
    glide_back: float = 0.0
    glide_ahead: float = 0.0

    # Its last stride, which starts where its body is.
    start_x: float = 0.0
    start_y: float = 0.0
    stride_x: float = 0.0
    stride_y: float = 0.0

    drift: Transform2D | None = None
    """How its parent has moved it since the last step."""

    def __init__(self, proxy: Proxy, shaped: MassiveBody) -> None:
        self.proxy, self.shaped, self.body, self.pointer = proxy, shaped, shaped.body, shaped.body._body
        self.level: Level = {}
        self.lag, self.row = _UNKNOWN, -1
        self.reconfigure()

    def reconfigure(self) -> None:
        """Call when its node's settings have changed."""
        node, proxy = self.proxy.node, self.proxy
        force, torque = node.constant_force, node.constant_torque
        self.is_custom = node.custom_integrator
        self.push = (force.x, force.y, torque) if (force or torque) and not self.is_custom else None
        self.can_sleep, self.gravity_scale = node.can_sleep, node.gravity_scale
        self.linear_damp, self.replaces_linear_damp = node.linear_damp, bool(node.linear_damp_mode)
        self.angular_damp, self.replaces_angular_damp = node.angular_damp, bool(node.angular_damp_mode)
        if self.gravity_scale != 1 or self.linear_damp or self.replaces_linear_damp or self.is_custom:
            self.take_over_fall()
        filters = proxy.layer, proxy.mask, proxy.exception_changes
        centre = node.center_of_mass if node.center_of_mass_mode else None
        make = node.mass, node.inertia, centre, node.lock_rotation, node.physics_material_override, filters
        if self.make != make:
            self.make, self.shaped.built_for, self.node_scale, self.is_surveyed = make, None, None, False
        _activate(self.pointer)

    def take_over_fall(self) -> None:
        """Has pymunk call `fall`, which costs more than its own arithmetic."""
        if not self.has_own_fall:
            self.body.velocity_func, self.has_own_fall = self.fall, True

    def remove(self) -> None:
        self.body._velocity_func = None
        self.shaped.remove()

    def velocity(self) -> Vector2:
        velocity = lib.cpBodyGetVelocity(self.pointer)
        return vector(velocity.x, velocity.y)

    def set_velocity(self, velocity: Vector2) -> None:
        lib.cpBodySetVelocity(self.pointer, (velocity.x, velocity.y))
        self.lag = _UNKNOWN

    def set_spin(self, spin: float) -> None:
        _set_spin(self.pointer, spin)
        self.lag = _UNKNOWN

    def add_force(self, x: float, y: float) -> None:
        force = lib.cpBodyGetForce(self.pointer)
        lib.cpBodySetForce(self.pointer, (force.x + x, force.y + y))

    def centre_offset(self) -> Vector2:
        """From its origin to its centre of mass, along the global axes."""
        self.follow_node()
        return self.shaped.centre.rotated(self.angle)

    def follow_node(self) -> None:
        """Takes on whatever a script has done to its node's place or shapes."""
        proxy, own = self.proxy, self.proxy.placement
        if (
            proxy.scale is not None
            and (own.x == self.node_x and own.y == self.node_y and own.rotation == self.node_rotation)
            and (own.scale is self.node_scale or (own.scale == self.node_scale and not own.has_own_transform))
            and (proxy.frame is self.frame or proxy.frame == self.frame)
            and (proxy.parts is self.parts or proxy.parts == self.parts)
        ):
            return
        shaped = self.shaped
        self.angle = shaped.fit()
        self.reach, self.safe_stride, self.centre = shaped.radius + 2.0, shaped.safe_stride, shaped.centre or None
        self.lever = shaped.lever
        proxy.check_place()
        if self.frame is not None and self.frame != proxy.frame:
            drift = _as_transform(proxy.frame) * inverse_of(_as_transform(self.frame))
            self.drift = drift if self.drift is None else drift * self.drift
        self.lag = _UNKNOWN
        self._note_node()

    def trail_node(self, delta: float) -> None:
        """Puts its body where a step of `delta` will bring it to its node."""
        self.follow_node()
        if self.lag == _UNKNOWN or (self.lag != delta and not self.body.is_sleeping):
            velocity = self.velocity()
            spin: float = lib.cpBodyGetAngularVelocity(self.pointer)
            angle = self.angle + spin * -delta
            x, y = self._pivoted(self.proxy.x, self.proxy.y, self.angle, angle)
            lib.cpBodySetAngle(self.pointer, angle)
            lib.cpBodySetPosition(self.pointer, (x + velocity.x * -delta, y + velocity.y * -delta))
            self.lag = delta
        if self.push is not None and delta:
            self.add_force(self.push[0], self.push[1])
            self.body.torque += self.push[2]

    def settle_node(self) -> None:
        """`lead_node` for one that has just fallen asleep."""
        body, velocity = self.body, self.velocity()
        x, y = body.position
        self.lead_node(body.angle, x, y, velocity.x, velocity.y, body.angular_velocity, 0.0)

    def lead_node(
        self, start_angle: float, start_x: float, start_y: float, vx: float, vy: float, spin: float, delta: float
    ) -> None:
        """Puts its node where the velocity that the step has found will take it."""
        proxy, own = self.proxy, self.proxy.placement
        if delta and abs(spin) > _RESTING_SPIN and not self._is_damped_in_step():  # a write keeps a body awake
            turning = self.angular_damp + (0.0 if self.replaces_angular_damp else proxy.space.angular_damp)
            extra = turning - self.linear_damp - (0.0 if self.replaces_linear_damp else proxy.space.linear_damp)
            spin *= max(1.0 - extra * delta, 0.0)
            _set_spin(self.pointer, spin)
        angle = start_angle + spin * delta
        x, y = self._pivoted(start_x, start_y, start_angle, angle)
        x, y = x + vx * delta, y + vy * delta
        dx, dy = x - start_x, y - start_y
        if dx * dx + dy * dy > self.safe_stride * self.safe_stride:
            share = self._free_share(start_x, start_y, dx, dy)
            if share < 1.0:
                x, y, self.lag = start_x + dx * share, start_y + dy * share, _UNKNOWN
        self.start_x, self.start_y, self.stride_x, self.stride_y = start_x, start_y, x - start_x, y - start_y
        turn = angle - self.angle
        if proxy.is_nested:
            turn *= copysign(1.0, proxy.frame[0] * proxy.frame[3] - proxy.frame[1] * proxy.frame[2])
        own.rotation += turn
        if not abs(own.rotation) < 3.0:
            own.rotation = remainder(own.rotation, tau)
        proxy.move_to(x, y)
        own.turn_to(own.rotation, own.scale)
        proxy.x, proxy.y, self.angle = x, y, angle
        self._note_node()

    def is_fast(self) -> bool:
        """Whether its last stride could have taken it over something."""
        return self.stride_x * self.stride_x + self.stride_y * self.stride_y > self.safe_stride * self.safe_stride

    def shorten_stride(self, share: float) -> None:
        if self.stride_x or self.stride_y:
            self.stride_x, self.stride_y, self.lag = self.stride_x * share, self.stride_y * share, _UNKNOWN
            self.proxy.locate()
            self.proxy.move_to(self.start_x + self.stride_x, self.start_y + self.stride_y)
            self.proxy.locate()
            self._note_node()

    def glide(self, nx: float, ny: float, back: float, ahead: float) -> bool:
        """Takes on the leeway of one more contact, and returns whether there is any."""
        if back > ahead:
            return False
        x, y = self.proxy.x, self.proxy.y
        if not self.is_gliding:
            self.is_gliding, self.glide_x, self.glide_y, self.glide_angle = True, x, y, self.angle
            self.glide_nx, self.glide_ny, self.glide_back, self.glide_ahead = nx, ny, -inf, inf
        if abs(nx - self.glide_nx) + abs(ny - self.glide_ny) > 1e-6:  # it is in a corner
            back, ahead = -_STIR, _STIR
        along = self.glide_nx * (y - self.glide_y) - self.glide_ny * (x - self.glide_x)
        self.glide_back, self.glide_ahead = max(self.glide_back, along + back), min(self.glide_ahead, along + ahead)
        return True

    def has_stirred(self) -> bool:
        """For one that is gliding: whether it has now used up its leeway, or risen, sunk or tilted."""
        x, y, nx, ny = self.proxy.x - self.glide_x, self.proxy.y - self.glide_y, self.glide_nx, self.glide_ny
        unevenness = abs(nx * x + ny * y) + abs(self.angle - self.glide_angle) * self.lever
        self.is_gliding = unevenness < _STIR and self.glide_back <= nx * y - ny * x <= self.glide_ahead
        return not self.is_gliding

    def fall(self, _body: Any, gravity: Any, damping: float, delta: float) -> None:
        if self.is_custom:
            pull, damping = (0.0, 0.0), 1.0
        elif self._is_damped_in_step():
            pull, damping = self._pull_and_damping(delta)
        else:
            damping = (1.0 if self.replaces_linear_damp else damping) * max(1.0 - self.linear_damp * delta, 0.0)
            pull = gravity[0] * self.gravity_scale, gravity[1] * self.gravity_scale
        _update_velocity(self.pointer, pull, damping, delta)

    def _is_damped_in_step(self) -> bool:
        return self.is_custom or self.motors > 0 or self.ambient is not None

    def _pull_and_damping(self, delta: float) -> tuple[Any, Any]:
        """pymunk has one damping for speed and spin. It gets the spin's, and a pull makes up the difference."""
        around: Any = self.proxy.space if self.ambient is None else self.ambient
        linear: float = self.linear_damp + (0.0 if self.replaces_linear_damp else around.linear_damp)
        angular: float = self.angular_damp + (0.0 if self.replaces_angular_damp else around.angular_damp)
        linear, angular = max(1.0 - linear * delta, 0.0), max(1.0 - angular * delta, 0.0)
        velocity, excess = lib.cpBodyGetVelocity(self.pointer), (linear - angular) / delta
        gravity: Vector2 = around.gravity
        x, y = gravity.x * self.gravity_scale, gravity.y * self.gravity_scale
        return (x + velocity.x * excess, y + velocity.y * excess), angular

    def can_rest(self, delta: float) -> bool:
        """For one that is asleep: whether steps have nothing to do for it, even if what it touches should wake it."""
        is_ready = self.lag == delta or not self.shaped.is_touching()
        return is_ready and self.can_sleep and self.push is None and self.proxy.scale is not None

    def has_strayed(self) -> bool:
        """Whether it could hit something fixed that pymunk has not been told of."""
        x, y, reach = self.proxy.x, self.proxy.y, self.reach
        is_inside = x - reach >= self.left and y - reach >= self.top and x + reach <= self.right
        return not (self.is_surveyed and is_inside and y + reach <= self.bottom)

    def surroundings(self) -> tuple[float, float, float, float]:
        """What a survey would cover now."""
        x, y, reach = self.proxy.x, self.proxy.y, self.reach
        return x - reach - _ROOM, y - reach - _ROOM, x + reach + _ROOM, y + reach + _ROOM

    def find(self, is_mobile: bool, left: float, top: float, right: float, bottom: float) -> list[Collider]:
        """What it can hit in a rectangle, oldest first: of the level, or of what scripts move."""
        found: list[Collider] = []
        grid: Grid
        for grid in self.proxy.space.grids:
            if grid.is_mobile == is_mobile and grid.layer & self.proxy.mask and not (grid.is_area or grid.is_simulated):
                grid.collect(left, top, right, bottom, found)
        if len(found) > 1:
            found.sort()
        return found

    def _note_node(self) -> None:
        own = self.proxy.placement
        self.node_x, self.node_y, self.node_rotation, self.node_scale = own.x, own.y, own.rotation, own.scale
        self.frame, self.parts = self.proxy.frame, self.proxy.parts

    def _pivoted(self, x: float, y: float, angle: float, new_angle: float) -> tuple[float, float]:
        """Where its origin goes when it turns about its centre of mass."""
        if self.centre is None:
            return x, y
        before, after = self.centre.rotated(angle), self.centre.rotated(new_angle)
        return x + before.x - after.x, y + before.y - after.y

    def _free_share(self, x: float, y: float, dx: float, dy: float) -> float:
        proxy, reach = self.proxy, self.reach
        left, right = min(x, x + dx) - reach, max(x, x + dx) + reach
        top, bottom = min(y, y + dy) - reach, max(y, y + dy) + reach
        if self.find(False, left, top, right, bottom) or self.find(True, left, top, right, bottom):
            grids = [each for each in proxy.space.grids_on(proxy.mask) if not each.is_simulated]
            return self.shaped.free_share(grids, x, y, dx, dy)
        if proxy.is_nested:  # `move_to` measures from where it was last located
            proxy.locate()
        return 1.0


def _as_transform(frame: tuple[float, ...]) -> Transform2D:
    return Transform2D(vector(frame[0], frame[1]), vector(frame[2], frame[3]), vector(frame[4], frame[5]))
