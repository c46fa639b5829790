"""The rules of `move_and_slide`."""

from __future__ import annotations

from enum import IntEnum
from math import cos, hypot
from typing import TYPE_CHECKING

from framework.core import Vector2
from framework.core.vector2 import vector
from framework.physics.hull import SLACK
from framework.physics.mover import Contact
from framework.physics.proxy import Proxy
from framework.physics.rider import Rider
from framework.physics.sweep import Hit, Obstacle, distant_hit

if TYPE_CHECKING:
    from framework.physics.character import CharacterBody2D

FLOOR, WALL, CEILING = 1, 2, 4
_ANGLE_SLACK = 0.01
_NOTHING = 1e-5
_FLUSH = 0.04  # of the margin


class MotionMode(IntEnum):
    """GROUNDED has floors, walls and ceilings, for side views. To FLOATING everything is a wall, for top views."""

    GROUNDED = 0
    FLOATING = 1


class PlatformOnLeave(IntEnum):
    """What a character keeps of its platform's velocity when it leaves."""

    ADD_VELOCITY = 0
    ADD_UPWARD_VELOCITY = 1
    DO_NOTHING = 2


class CharacterMover(Rider):
    """A character's settings and what its last move found, in slots and plain floats because this is hot code."""

    __slots__ = (
        *("blocks_on_wall", "constant_speed", "floor_cosine", "is_floating", "slides", "slides_on_ceiling"),
        *("snap", "stops_on_slope", "up_x", "up_y"),
        *("contacts", "floor_x", "floor_y", "last_x", "last_y", "moved_x", "moved_y", "seconds", "support"),
        *("touching", "wall_x", "wall_y", "x", "y"),
    )

    def __init__(self, proxy: Proxy) -> None:
        super().__init__(proxy)
        self.contacts: list[Contact] = []
        self.support: Proxy | None = None
        self.touching = 0
        self.floor_x = self.floor_y = self.wall_x = self.wall_y = 0.0
        self.last_x = self.last_y = self.moved_x = self.moved_y = self.x = self.y = self.seconds = 0.0

    def configure(self, body: CharacterBody2D) -> None:
        self.margin, self.snap = body.safe_margin, max(body.floor_snap_length, body.safe_margin)
        self.up_x, self.up_y = body.up_direction
        self.is_floating = body.motion_mode is MotionMode.FLOATING
        self.floor_cosine = cos(body.floor_max_angle + _ANGLE_SLACK)
        self.stops_on_slope, self.constant_speed = body.floor_stop_on_slope, body.floor_constant_speed
        self.blocks_on_wall, self.slides_on_ceiling = body.floor_block_on_wall, body.slide_on_ceiling
        self.slides = range(body.max_slides)
        self.version = -1  # its mask or its exceptions may have changed

    def slide(self, velocity: Vector2, delta: float) -> Vector2:
        """Moves the body, and returns what is left of its velocity."""
        proxy, belt = self.proxy, None
        if self.platform is not None:
            belt = self._start_on_platform(delta)
        proxy.locate()
        x = self.x = proxy.x
        y = self.y = proxy.y
        was_on_floor = self.touching & FLOOR != 0
        self.touching = 0
        self.contacts = []
        self.support = None
        self.seconds = delta
        dx, dy, extra = velocity.x * delta, velocity.y * delta, self.snap + self.margin
        self.look_around(x, y, dx, dy, extra)
        if self.is_crowded and (contact := self.recover(x, y, dx, dy, extra)):
            self.x, self.y = contact[3:5]
            self.contacts.append(contact)
            self._touch(contact[0].collider.proxy, contact[1], contact[2])
        if self.is_floating:
            self._float(velocity, dx, dy)
            self._brush(self.margin * (1.0 - _FLUSH))
        else:
            velocity = self._walk(velocity.x, velocity.y, dx, dy, was_on_floor)
        self.moved_x = self.x - x
        self.moved_y = self.y - y
        if self.x != x or self.y != y:
            proxy.move_to(self.x, self.y)
        if belt is not None:
            velocity = self._end_on_platform(velocity, belt, delta)
        if self.support is not None and self.support.carries:
            self.hold_on()
        return velocity

    def hold_on(self) -> None:
        """Boards the platform that it stands on or leans against."""
        body = self.proxy.node
        if self.touching & FLOOR:
            self.board(self.floor_x, self.floor_y, body.platform_floor_layers)
        elif self.touching & WALL:
            self.board(self.wall_x, self.wall_y, body.platform_wall_layers)

    def snap_to_floor(self, wall: Hit | None = None) -> None:
        """As in Godot, a body that walks into a `wall` keeps its footing on whatever is below, or else on that wall."""
        if hit := self._floor_below(self.x, self.y, wall is not None) or wall:
            time, self.floor_x, self.floor_y, obstacle = hit
            self.x -= self.up_x * self.snap * time
            self.y -= self.up_y * self.snap * time
            self.touching |= FLOOR
            self.support = obstacle.collider.proxy

    def _floor_below(self, x: float, y: float, wall_counts: bool = False) -> Hit | None:
        hit = self.cast(x, y, -self.up_x * self.snap, -self.up_y * self.snap)
        return hit if hit and (wall_counts or hit[1] * self.up_x + hit[2] * self.up_y >= self.floor_cosine) else None

    def _touch(self, other: Proxy, nx: float, ny: float) -> int:
        upness = nx * self.up_x + ny * self.up_y
        if upness >= self.floor_cosine and not self.is_floating:
            kind, self.floor_x, self.floor_y, self.support = FLOOR, nx, ny, other
        elif -upness >= self.floor_cosine and not self.is_floating:
            kind = CEILING
        else:
            kind, self.wall_x, self.wall_y, self.support = WALL, nx, ny, self.support or other
        self.touching |= kind
        return kind

    def _advance(self, dx: float, dy: float, is_airborne: bool) -> tuple[int, float, float, float, float] | None:
        """Goes straight until something is in the way. Returns its kind, its normal and the motion that is left."""
        hit = self.cast(self.x, self.y, dx, dy)
        if hit and is_airborne and hit[0] and (1.0 - hit[0]) * (hit[1] * dx + hit[2] * dy) > -self.margin:
            hit = None  # in the air, ending within the margin is not yet a hit
        if hit is None:
            self.x += dx
            self.y += dy
            self.last_x = dx
            self.last_y = dy
            return None
        time, nx, ny, obstacle = hit
        gone_x = self.last_x = dx * time
        gone_y = self.last_y = dy * time
        x = self.x = self.x + gone_x
        y = self.y = self.y + gone_y
        self.contacts.append((obstacle, nx, ny, x, y, dx, dy, time, 0.0))
        return self._touch(obstacle.collider.proxy, nx, ny), nx, ny, dx - gone_x, dy - gone_y

    def _walk(self, vx: float, vy: float, dx: float, dy: float, was_on_floor: bool) -> Vector2:
        up_x, up_y = self.up_x, self.up_y
        rise, run = vx * up_x + vy * up_y, vy * up_x - vx * up_y  # `run` is along (-up_y, up_x)
        is_rising, is_blocked = rise > 0.0, False
        stride = 0.0  # how far it has yet to go along a slope, to keep its speed
        if self.constant_speed and was_on_floor and not is_rising:
            dx, dy, stride = self._follow_slope(dx, dy)
        for _ in self.slides:
            met = self._advance(dx, dy, is_rising or not (was_on_floor or self.touching))
            if met is None:
                break
            kind, nx, ny, dx, dy = met
            into = dx * nx + dy * ny
            if kind == FLOOR:
                if self.stops_on_slope and -0.01 * rise > abs(run):
                    if not was_on_floor:
                        self._back_off(self.margin - 2 * SLACK)
                    vx = vy = 0.0
                    break
                if is_blocked:
                    break
                if stride and not self.touching & WALL:
                    stride -= abs(self.last_y * up_x - self.last_x * up_y)
                    dx, dy = _at_length(dx - nx * into, dy - ny * into, stride)
                    stride = 0.0
                    continue
            elif kind == CEILING:
                vx, vy = self._under_ceiling(vx, vy, nx, ny, is_rising)
                if is_rising and not self.slides_on_ceiling:
                    lift = dx * up_x + dy * up_y
                    dx, dy, into = dx - up_x * lift, dy - up_y * lift, 0.0
            elif self.blocks_on_wall and run * (ny * up_x - nx * up_y) <= 0.0:
                if (was_on_floor or self.touching & FLOOR) and not is_rising:
                    self._close_in(dx, dy, nx * up_x + ny * up_y)
                    if not self.touching & FLOOR:
                        self.snap_to_floor(wall=(1.0, nx, ny, self.contacts[-1][0]))
                        vx = vy = 0.0
                    break
                # Only the fall or the jump goes on, so that it cannot climb.
                lift, is_blocked = dx * up_x + dy * up_y, True
                dx, dy = up_x * lift, up_y * lift
                into = dx * nx + dy * ny
            dx -= nx * into
            dy -= ny * into
            if (dx * vx + dy * vy <= 0.0 and not is_blocked) or abs(dx) + abs(dy) < _NOTHING:
                break
        if not self.touching & FLOOR:
            if len(self.contacts) > 1 and not is_rising:
                self._squeeze_through(-rise * self.seconds)
            if was_on_floor and not is_rising:
                self.snap_to_floor()
            if self.near and not self.touching & FLOOR:
                self._brush(self.margin + 2 * SLACK)
            if self.touching == WALL:
                return self._along_wall(vx, vy, run)
        if self.touching & FLOOR and not is_rising:
            rise = vx * up_x + vy * up_y
            return vector(vx - up_x * rise, vy - up_y * rise)
        return vector(vx, vy)

    def _close_in(self, dx: float, dy: float, lean: float) -> None:
        """A walk that has just reached a wall ends flush with it, though not so near as to stand on one that leans."""
        if self.last_x or self.last_y or lean > 0.0:
            nx, ny = self.floor_x, self.floor_y
            if (levelness := nx * self.up_x + ny * self.up_y) < max(self.floor_cosine, 0.5):
                nx, ny, levelness = self.up_x, self.up_y, 1.0
            run = (dy * self.up_x - dx * self.up_y) / levelness
            dx, dy = -ny * run, nx * run  # along the floor
            hit = distant_hit(self.find, self.x, self.y, dx, dy, self.margin * (_FLUSH + max(lean, 0.0) / levelness))
            time = hit[0] if hit else 1.0
            self.x += dx * time
            self.y += dy * time

    def _squeeze_through(self, fall: float) -> None:
        """Gives up its margin, if that is all that keeps it from falling through a gap of its own width."""
        up_x, up_y = self.up_x, self.up_y
        wall, nx, ny = min(self.contacts, key=lambda contact: abs(contact[1] * up_x + contact[2] * up_y))[:3]
        if wall.one_way is None and nx * ny:  # as in Godot, it stays wedged between two solid corners
            return
        x, y = self.x, self.y
        if abs(nx) > abs(ny):
            x = wall.right + SLACK if nx > 0.0 else wall.left - SLACK
        else:
            y = wall.bottom + SLACK if ny > 0.0 else wall.top - SLACK
        is_between = any(contact[1] * nx + contact[2] * ny < 0.0 for contact in self.contacts)
        if is_between and hypot(x - self.x, y - self.y) <= 2 * self.margin:
            fall += (y - self.proxy.y) * up_y + (x - self.proxy.x) * up_x
            if fall > 0.0 and not distant_hit(self.find, x, y, -up_x * fall, -up_y * fall, 0.0):
                self.x, self.y = x - up_x * fall, y - up_y * fall

    def _brush(self, within: float) -> None:
        """Keeps its distance from a surface that it began and ended the move beside, and counts that as touching."""
        was_beside = any(each.gap_to(self.proxy.x, self.proxy.y, within) for each in self.near or ())
        if was_beside and (surface := self._back_off(within)) and not self.contacts:
            obstacle, nx, ny = surface
            self.contacts.append((obstacle, nx, ny, self.x, self.y, self.last_x, self.last_y, 1.0, 0.0))
            self._touch(obstacle.collider.proxy, nx, ny)

    def _back_off(self, within: float) -> tuple[Obstacle, float, float] | None:
        """Regains its margin from the nearest surface, if there is room. Returns that surface and its normal."""
        near = self.near or ()
        gaps = [(out, each) for each in near if not each.one_way and (out := each.gap_to(self.x, self.y, within))]
        if not gaps:
            return None
        (gap, nx, ny), obstacle = min(gaps, key=lambda pair: pair[0][0])
        away = vector(nx, ny).slide(vector(self.floor_x, self.floor_y)) if self.touching & FLOOR else vector(nx, ny)
        x, y = vector(self.x, self.y) + away * ((self.margin - gap) / max(away.length_squared(), 0.25))
        if not any(each.depth_of(x, y) for each in near):
            self.x, self.y = x, y
        return obstacle, nx, ny

    def _follow_slope(self, dx: float, dy: float) -> tuple[float, float, float]:
        """For constant speed: downhill, the motion bent along the floor; uphill, the length that a slide must keep."""
        stride = abs(dy * self.up_x - dx * self.up_y)
        into = dx * self.floor_x + dy * self.floor_y
        if into > 0.0 and self._floor_below(self.x + dx, self.y + dy):
            return *_at_length(dx - self.floor_x * into, dy - self.floor_y * into, stride), 0.0
        return dx, dy, stride

    def _under_ceiling(self, vx: float, vy: float, nx: float, ny: float, is_rising: bool) -> tuple[float, float]:
        rise = vx * self.up_x + vy * self.up_y
        if not self.slides_on_ceiling:
            return (vx - self.up_x * rise, vy - self.up_y * rise) if is_rising else (vx, vy)
        if is_rising:
            into = vx * nx + vy * ny
            return vx - nx * into, vy - ny * into
        return self.up_x * rise, self.up_y * rise

    def _along_wall(self, vx: float, vy: float, run: float) -> Vector2:
        """The velocity with no more sideways speed than sliding along the wall allows."""
        up_x, up_y = self.up_x, self.up_y
        nx, ny = self.contacts[0][1:3]
        if run * (ny * up_x - nx * up_y) >= 0.0:
            return vector(vx, vy)
        rise, into = vx * up_x + vy * up_y, vx * nx + vy * ny
        slid = (vy - ny * into) * up_x - (vx - nx * into) * up_y
        if slid * run < 0.0:
            slid = 0.0
        return vector(up_x * rise - up_y * slid, up_y * rise + up_x * slid)

    def _float(self, velocity: Vector2, dx: float, dy: float) -> None:
        for attempt in self.slides:
            met = self._advance(dx, dy, False)
            if met is None:
                break
            _, nx, ny, dx, dy = met
            least = self.proxy.node.wall_min_slide_angle
            if least and -velocity.x * nx - velocity.y * ny > velocity.length() * cos(least + _ANGLE_SLACK):
                break
            into, left = dx * nx + dy * ny, hypot(dx, dy)
            dx, dy = dx - nx * into, dy - ny * into
            if dx * velocity.x + dy * velocity.y <= 0.0 or abs(dx) + abs(dy) < _NOTHING:
                break
            if not attempt:
                dx, dy = _at_length(dx, dy, left)

    def _start_on_platform(self, delta: float) -> Vector2:
        """Returns the velocity of the platform, of which it then lets go."""
        self.ride()
        if self.platform is None:
            return Vector2.ZERO
        node, place = self.platform.node, vector(self.proxy.x, self.proxy.y)
        self.shove(node._fw_belt_velocity_at(place) * delta, self.platform)
        self.alight()
        return node._fw_velocity_at(place)  # type: ignore[no-any-return]

    def _end_on_platform(self, velocity: Vector2, carried: Vector2, delta: float) -> Vector2:
        self.moved_x += carried.x * delta
        self.moved_y += carried.y * delta
        rule, up = self.proxy.node.platform_on_leave, vector(self.up_x, self.up_y)
        if self.touching & (FLOOR | WALL) or rule is PlatformOnLeave.DO_NOTHING:
            return velocity
        if rule is PlatformOnLeave.ADD_UPWARD_VELOCITY and carried.dot(up) < 0:
            carried = carried.slide(up)
        return velocity + carried


def _at_length(x: float, y: float, length: float) -> tuple[float, float]:
    scale = length / (hypot(x, y) or 1.0)
    return x * scale, y * scale
