"""The rules of `move_and_slide`."""

# kernel
from __future__ import annotations

from enum import IntEnum
from math import cos, hypot

from framework.core.native import native
from framework.core.vector2 import Vector2, vector
from framework.physics.hull import SLACK, Basis
from framework.physics.proxy import Proxy
from framework.physics.rider import Rider
from framework.physics.separation import separate
from framework.physics.sweep import Hit, Obstacle, first_hit, swept_bounds

_FLOOR: int = 1
_WALL: int = 2
_CEILING: int = 4
FLOOR, WALL, CEILING = _FLOOR, _WALL, _CEILING
_SLACK: float = SLACK
_ANGLE_SLACK: float = 0.01
_NOTHING: float = 1e-5
_FLUSH: float = 0.04  # of the margin


class MotionMode(IntEnum):
    """GROUNDED has floors, walls and ceilings, for side views. To FLOATING everything is a wall, for top views."""

    GROUNDED = 0
    FLOATING = 1


class PlatformOnLeave(IntEnum):
    """What a character keeps of its platform's velocity when it leaves."""

    ADD_VELOCITY = 0
    ADD_UPWARD_VELOCITY = 1
    DO_NOTHING = 2


@native
class CharacterMover(Rider):
    """A character's settings and what its last move found. It has a proxy only while the character is in a tree."""

    def __init__(self) -> None:
        Rider.__init__(self, None)  # type: ignore[arg-type]
        self.contacts: list[Hit] = []
        self.support: Proxy | None = None
        self.touching = self.slides = 0
        self.floor_x = self.floor_y = self.wall_x = self.wall_y = 0.0
        self.last_x = self.last_y = self.moved_x = self.moved_y = self.x = self.y = self.seconds = 0.0
        self.snap = self.up_x = self.up_y = self.floor_cosine = self.least_slide_angle = 0.0
        self.is_floating = self.stops_on_slope = self.constant_speed = False
        self.blocks_on_wall = self.slides_on_ceiling = False

    def configure(self) -> None:
        if not self.proxy.has_new_settings:
            return
        body, self.proxy.has_new_settings = self.proxy.node, False
        up: Vector2 = body.up_direction
        self.up_x, self.up_y, self.margin, self.slides = up.x, up.y, body.safe_margin, body.max_slides
        self.snap = max(float(body.floor_snap_length), self.margin)
        self.is_floating, self.least_slide_angle = bool(body.motion_mode), body.wall_min_slide_angle
        self.floor_cosine = cos(float(body.floor_max_angle) + _ANGLE_SLACK)
        self.stops_on_slope, self.constant_speed = body.floor_stop_on_slope, body.floor_constant_speed
        self.blocks_on_wall, self.slides_on_ceiling = body.floor_block_on_wall, body.slide_on_ceiling
        self.version = -1  # its mask or its exceptions may have changed

    def leave(self) -> None:
        Rider.leave(self)
        self.support, self.contacts = None, []

    def slide(self, velocity: Vector2) -> Vector2:
        """Moves the body by one tick, and returns what is left of its velocity."""
        self.configure()
        proxy = self.proxy
        delta: float = proxy.space.tree.time_scale / proxy.space.tree.ticks_per_second
        belt: Vector2 | None = None if self.platform is None else self._start_on_platform(delta)
        proxy.locate()
        x, y, was_on_floor = proxy.x, proxy.y, self.touching & _FLOOR != 0
        self.x, self.y, self.touching, self.support, self.seconds = x, y, 0, None, delta
        self.contacts.clear()
        dx, dy, extra = velocity.x * delta, velocity.y * delta, self.snap + self.margin
        self.look_around(x, y, dx, dy, extra)
        if self.is_crowded and (recovery := self.recover(x, y, dx, dy, extra)) is not None:
            self.x, self.y = recovery.x, recovery.y
            self._touch(recovery)
        if self.is_floating:
            self._float(velocity, dx, dy)
            self._brush(self.margin * (1.0 - _FLUSH))
        else:
            velocity = self._walk(velocity.x, velocity.y, dx, dy, was_on_floor)
        if proxy.rays is not None:
            velocity = self._stand_on_rays(velocity, was_on_floor)
        self.moved_x, self.moved_y = self.x - x, self.y - y
        if self.x != x or self.y != y:
            proxy.move_to(self.x, self.y)
        if belt is not None:
            velocity = self._end_on_platform(velocity, belt, delta)
        if self.support is not None and self.support.carries:
            self.hold_on()
        return velocity

    def hold_on(self) -> None:
        """Boards the platform that it stands on or leans against."""
        if self.touching & _FLOOR:
            self.board(self.floor_x, self.floor_y, self.proxy.node.platform_floor_layers)
        elif self.touching & _WALL:
            self.board(self.wall_x, self.wall_y, self.proxy.node.platform_wall_layers)

    def catch(self, ground: Proxy, x: float, y: float, basis: Basis) -> None:
        if self.support is ground and self.platform is None:
            body = self.proxy.node
            self.proxy.locate()
            layers = body.platform_floor_layers if self.touching & _FLOOR else body.platform_wall_layers
            if ground.layer & layers and hypot(self.proxy.x - self.x, self.proxy.y - self.y) < _NOTHING:
                self.step_aboard(ground, x, y, basis)

    def step_down(self) -> None:
        """`apply_floor_snap`."""
        self.configure()
        self.x, self.y = self.proxy.x, self.proxy.y
        self.look_around(self.x, self.y, 0.0, 0.0, self.snap + self.margin)
        self._snap_to_floor(None)
        self.proxy.move_to(self.x, self.y)

    def _stand_on_rays(self, velocity: Vector2, was_on_floor: bool) -> Vector2:
        up = vector(self.up_x, self.up_y)
        is_rising = velocity.dot(up) > 0.0 and not self.is_floating
        hit: Hit
        for hit in separate(self, self.snap if was_on_floor and not is_rising else 0.0, is_rising):
            self._touch(hit)
            normal = up if self._kind_of(hit) == _FLOOR else vector(hit.nx, hit.ny)
            if velocity.dot(normal) < 0.0 and not self.is_floating:
                velocity = velocity.slide(normal)
        return velocity

    def _snap_to_floor(self, wall: Hit | None) -> None:
        """As in Godot, a body that walks into a `wall` keeps its footing on whatever is below, or else on that wall."""
        below = self._floor_below(self.x, self.y, wall is not None)
        hit: Hit | None = wall if below is None else below
        if hit is not None:
            time = 1.0 if below is None else below.time
            self.x -= self.up_x * self.snap * time
            self.y -= self.up_y * self.snap * time
            self.touching |= _FLOOR
            self.floor_x, self.floor_y, self.support = hit.nx, hit.ny, hit.obstacle.collider.proxy

    def _has_floor(self) -> bool:
        """Whether a floor is within its reach, even if a wall that leans is nearer."""
        x, y, dx, dy = self.x, self.y, -self.up_x * self.snap, -self.up_y * self.snap
        near = self.near
        if self.is_far:
            left, top, right, bottom = swept_bounds(x, y, dx, dy, 0.0, 1.0, self.margin + _SLACK)
            near = self.find(left, top, right, bottom)
        hit = first_hit(near, x, y, dx, dy, self.margin)
        while hit is not None and self._upness(hit) < self.floor_cosine:
            near = [each for each in near if each is not hit.obstacle]
            hit = first_hit(near, x, y, dx, dy, self.margin)
        return hit is not None

    def _floor_below(self, x: float, y: float, wall_counts: bool) -> Hit | None:
        hit = self.cast(x, y, -self.up_x * self.snap, -self.up_y * self.snap)
        return hit if hit is None or wall_counts or self._upness(hit) >= self.floor_cosine else None

    def _upness(self, hit: Hit) -> float:
        return hit.nx * self.up_x + hit.ny * self.up_y

    def _kind_of(self, hit: Hit) -> int:
        if self._upness(hit) >= self.floor_cosine and not self.is_floating:
            return _FLOOR
        return _CEILING if -self._upness(hit) >= self.floor_cosine and not self.is_floating else _WALL

    def _touch(self, hit: Hit) -> None:
        kind, other = self._kind_of(hit), hit.obstacle.collider.proxy
        if kind == _FLOOR:
            self.floor_x, self.floor_y, self.support = hit.nx, hit.ny, other
        elif kind == _WALL:
            self.wall_x, self.wall_y, self.support = hit.nx, hit.ny, other if self.support is None else self.support
        self.touching |= kind
        self.contacts.append(hit)

    def _advance(self, dx: float, dy: float, is_airborne: bool) -> Hit | None:
        """Goes straight until something is in the way."""
        hit = self.cast(self.x, self.y, dx, dy)
        is_late = hit is not None and hit.time != 0.0 and (1.0 - hit.time) * (hit.nx * dx + hit.ny * dy) > -self.margin
        if is_airborne and is_late:
            hit = None  # in the air, ending within the margin is not yet a hit
        if hit is not None:
            dx, dy = dx * hit.time, dy * hit.time
            self._touch(hit)
        self.x, self.y, self.last_x, self.last_y = self.x + dx, self.y + dy, dx, dy
        return hit

    def _walk(self, vx: float, vy: float, dx: float, dy: float, was_on_floor: bool) -> Vector2:
        up_x, up_y = self.up_x, self.up_y
        rise, run = vx * up_x + vy * up_y, vy * up_x - vx * up_y  # `run` is along (-up_y, up_x)
        is_rising, is_blocked = rise > 0.0, False
        stride = 0.0  # how far it has yet to go along a slope, to keep its speed
        if self.constant_speed and was_on_floor and not is_rising:
            dx, dy, stride = self._follow_slope(dx, dy)
        for _ in range(self.slides):
            hit = self._advance(dx, dy, is_rising or not (was_on_floor or self.touching != 0))
            if hit is None:
                break
            kind, nx, ny, dx, dy = self._kind_of(hit), hit.nx, hit.ny, dx - self.last_x, dy - self.last_y
            into = dx * nx + dy * ny
            if kind == _FLOOR:
                if self.stops_on_slope and -0.01 * rise > abs(run):
                    if not was_on_floor:
                        self._back_off(self.margin - 2 * _SLACK)
                    vx = vy = 0.0
                    break
                if is_blocked:
                    break
                if stride and not self.touching & _WALL:
                    stride -= abs(self.last_y * up_x - self.last_x * up_y)
                    dx, dy = _at_length(dx - nx * into, dy - ny * into, stride)
                    stride = 0.0
                    continue
            elif kind == _CEILING:
                vx, vy = self._under_ceiling(vx, vy, nx, ny, is_rising)
                if is_rising and not self.slides_on_ceiling:
                    lift = dx * up_x + dy * up_y
                    dx, dy, into = dx - up_x * lift, dy - up_y * lift, 0.0
            elif self.blocks_on_wall and run * (ny * up_x - nx * up_y) <= 0.0:
                if not is_rising and (self.touching & _FLOOR or (was_on_floor and self._has_floor())):
                    self._close_in(dx, dy, self._upness(hit))
                    if not self.touching & _FLOOR:
                        self._snap_to_floor(hit)
                        vx = vy = 0.0
                    break
                # Only the fall or the jump goes on, so that it cannot climb.
                lift, is_blocked = dx * up_x + dy * up_y, True
                dx, dy = up_x * lift, up_y * lift
                into = dx * nx + dy * ny
            dx, dy = dx - nx * into, dy - ny * into
            if (dx * vx + dy * vy <= 0.0 and not is_blocked) or abs(dx) + abs(dy) < _NOTHING:
                break
        if not self.touching & _FLOOR:
            if len(self.contacts) > 1 and not is_rising:
                self._squeeze_through(-rise * self.seconds)
            if was_on_floor and not is_rising:
                self._snap_to_floor(None)
            if not self.touching & _FLOOR:
                self._brush(self.margin + 2 * _SLACK)
            if self.touching == _WALL:
                return self._along_wall(vx, vy, run, self.contacts[0])
        if self.touching & _FLOOR and not is_rising:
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
            hit = self.sweep(self.x, self.y, dx, dy, self.margin * (_FLUSH + max(lean, 0.0) / levelness))
            time = 1.0 if hit is None else hit.time
            self.x, self.y = self.x + dx * time, self.y + dy * time

    def _squeeze_through(self, fall: float) -> None:
        """Gives up its margin, if that is all that keeps it from falling through a gap of its own width."""
        steepest: Hit = self.contacts[0]
        each: Hit
        for each in self.contacts:
            if abs(self._upness(each)) < abs(self._upness(steepest)):
                steepest = each
        wall, nx, ny, x, y, is_between = steepest.obstacle, steepest.nx, steepest.ny, self.x, self.y, False
        if wall.one_way is None and nx * ny:  # as in Godot, it stays wedged between two solid corners
            return
        if abs(nx) > abs(ny):
            x = wall.right + _SLACK if nx > 0.0 else wall.left - _SLACK
        else:
            y = wall.bottom + _SLACK if ny > 0.0 else wall.top - _SLACK
        for each in self.contacts:
            is_between = is_between or each.nx * nx + each.ny * ny < 0.0
        if is_between and hypot(x - self.x, y - self.y) <= 2 * self.margin:
            fall += (y - self.proxy.y) * self.up_y + (x - self.proxy.x) * self.up_x
            if fall > 0.0 and self.sweep(x, y, -self.up_x * fall, -self.up_y * fall, 0.0) is None:
                self.x, self.y = x - self.up_x * fall, y - self.up_y * fall

    def _brush(self, within: float) -> None:
        """Keeps its distance from a surface that it began and ended the move beside, and counts that as touching."""
        each: Obstacle
        for each in self.near:
            if each.gap_to(self.proxy.x, self.proxy.y, within) is not None:
                hit = self._back_off(within)
                if hit is not None and not self.contacts:
                    hit.x, hit.y, hit.dx, hit.dy = self.x, self.y, self.last_x, self.last_y
                    hit.time, hit.depth = 1.0, 0.0
                    self._touch(hit)
                return

    def _back_off(self, within: float) -> Hit | None:
        """Regains its margin from the nearest surface, if there is room. Returns that surface."""
        nearest: Hit | None = None
        each: Obstacle
        for each in self.near:
            beside = each.gap_to(self.x, self.y, within)
            if beside is not None and each.one_way is None and (nearest is None or beside.depth > nearest.depth):
                nearest = beside
        if nearest is None:
            return None
        away = vector(nearest.nx, nearest.ny)
        if self.touching & _FLOOR:
            away = away.slide(vector(self.floor_x, self.floor_y))
        step = (self.margin + nearest.depth) / max(away.length_squared(), 0.25)
        x, y = self.x + away.x * step, self.y + away.y * step
        for each in self.near:
            if each.depth_of(x, y) is not None:
                return nearest
        self.x, self.y = x, y
        return nearest

    def _follow_slope(self, dx: float, dy: float) -> tuple[float, float, float]:
        """For constant speed: downhill, the motion bent along the floor; uphill, the length that a slide must keep."""
        stride, into = abs(dy * self.up_x - dx * self.up_y), dx * self.floor_x + dy * self.floor_y
        if into > 0.0 and self._floor_below(self.x + dx, self.y + dy, False) is not None:
            dx, dy = _at_length(dx - self.floor_x * into, dy - self.floor_y * into, stride)
            return dx, dy, 0.0
        return dx, dy, stride

    def _under_ceiling(self, vx: float, vy: float, nx: float, ny: float, is_rising: bool) -> tuple[float, float]:
        rise, into = vx * self.up_x + vy * self.up_y, vx * nx + vy * ny
        if not self.slides_on_ceiling:
            return (vx - self.up_x * rise, vy - self.up_y * rise) if is_rising else (vx, vy)
        return (vx - nx * into, vy - ny * into) if is_rising else (self.up_x * rise, self.up_y * rise)

    def _along_wall(self, vx: float, vy: float, run: float, wall: Hit) -> Vector2:
        """The velocity with no more sideways speed than sliding along the wall allows."""
        up_x, up_y, nx, ny = self.up_x, self.up_y, wall.nx, wall.ny
        if run * (ny * up_x - nx * up_y) >= 0.0:
            return vector(vx, vy)
        rise, into = vx * up_x + vy * up_y, vx * nx + vy * ny
        slid = (vy - ny * into) * up_x - (vx - nx * into) * up_y
        if slid * run < 0.0:
            slid = 0.0
        return vector(up_x * rise - up_y * slid, up_y * rise + up_x * slid)

    def _float(self, velocity: Vector2, dx: float, dy: float) -> None:
        for attempt in range(self.slides):
            hit = self._advance(dx, dy, False)
            if hit is None:
                break
            nx, ny, dx, dy, least = hit.nx, hit.ny, dx - self.last_x, dy - self.last_y, self.least_slide_angle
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
        belt = Vector2.ZERO if self.tile_belt is None else self.tile_belt
        self.shove((node._fw_belt_velocity_at(place) + belt) * delta, self.platform)
        self.alight()
        return node._fw_velocity_at(place) + belt  # type: ignore[no-any-return]

    def _end_on_platform(self, velocity: Vector2, carried: Vector2, delta: float) -> Vector2:
        self.moved_x, self.moved_y = self.moved_x + carried.x * delta, self.moved_y + carried.y * delta
        rule, up = self.proxy.node.platform_on_leave, vector(self.up_x, self.up_y)
        if self.touching & (_FLOOR | _WALL) or rule is PlatformOnLeave.DO_NOTHING:
            return velocity
        if rule is PlatformOnLeave.ADD_UPWARD_VELOCITY and carried.dot(up) < 0:
            carried = carried.slide(up)
        return velocity + carried


def _at_length(x: float, y: float, length: float) -> tuple[float, float]:
    scale = length / (hypot(x, y) or 1.0)
    return x * scale, y * scale
