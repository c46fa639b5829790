"""Pointing and selecting, by a hand's ray or by gaze."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from framework.core import Basis, Color, Signal, Transform3D, Vector3
from framework.spatial import BoxMesh, MeshInstance3D, Node3D, SphereMesh, StandardMaterial3D
from framework.xr.gestures import Edge, Gesture
from framework.xr.interactor import HandInteractor, XRInteractor
from framework.xr.pointing import PanelMouse, XRHit
from framework.xr.tracking import Hand
from framework.xr.turning import SMOOTH_DEADZONE

if TYPE_CHECKING:
    from framework.xr.rig import XROrigin3D

FIRST_POINTER_DEVICE = 100
"""The `device` of the left ray's mouse events. The right ray's is one more, and the gaze's two."""

_DOT_SIZE = 0.006  # its radius for each metre away, so that it always looks the same
_BEAM_WIDTH, _IDLE_BEAM = 0.002, 0.6
_NOTCHES_A_SECOND = 12


class XRPointer(XRInteractor):
    """Hovers and selects bodies and panels along its -z axis. On a `Panel3D`, it is a mouse."""

    hover_changed = Signal[Node3D | None]()
    """Emitted with what it now points at, or None."""
    selected = Signal[Node3D | None]()
    """Emitted when a selection begins, with what it points at, or None."""
    unselected = Signal[Node3D | None, bool]()
    """Emitted once for each `selected`, with the same node, and whether the selection was canceled."""

    show_pointer: bool = True
    """Whether it draws a dot where it points, and for a ray a beam."""
    color: Color = Color("#8fd3ff")
    """The colour of those. Set it before the node enters the tree."""
    hit: XRHit | None = None
    """Where it points, as of the last step 6."""

    _hears_after = 1  # the grabbers, which may take a pinch for themselves
    _selector: tuple[Hand, Gesture] | None = None
    _selection: Node3D | None = None
    _panel_mouse: PanelMouse

    def get_hovered(self) -> Node3D | None:
        """The body or panel that it points at."""
        return self.hit.node if self.hit else None

    def get_selecting_hand(self) -> Hand | None:
        """The hand that owns the selection, or None if there is none."""
        return self._selector[0] if self._selector else None

    def is_selecting(self) -> bool:
        """Whether a selection has begun and not ended."""
        return self._selector is not None

    def _mouse_device(self) -> int:
        raise NotImplementedError

    def _is_pointing(self, rig: XROrigin3D) -> bool:
        raise NotImplementedError

    def _selects_by(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        raise NotImplementedError

    @cached_property
    def _pointer_look(self) -> StandardMaterial3D:
        return StandardMaterial3D(albedo_color=self.color, unshaded=True)

    @cached_property
    def _pointer_dot(self) -> MeshInstance3D:
        mesh = SphereMesh(radius=1.0, material=self._pointer_look)
        return self.add_child(MeshInstance3D(name="Dot", mesh=mesh, visible=False))

    def _internal_enter_tree(self) -> None:
        super()._internal_enter_tree()
        self._panel_mouse = PanelMouse(self.get_tree(), self._mouse_device())

    def _internal_exit_tree(self) -> None:
        self._stop_pointing()
        super()._internal_exit_tree()

    def _seek(self, rig: XROrigin3D) -> None:
        if is_on := self._is_pointing(rig):
            if self._selector is not None and not self._may_go_on(rig, *self._selector):
                self._unselect(canceled=True)
            if self._xr_rig is rig:
                self._point_at(self._dragged() if self._panel_mouse.is_down else self._cast_ahead())
        else:
            self._stop_pointing()
        if self.is_inside_tree():
            self._show_pointer(is_on and self.show_pointer)

    def _let_go_if_off(self, rig: XROrigin3D) -> None:
        if not self._is_pointing(rig):
            self._stop_pointing()

    def _hear(self, rig: XROrigin3D, edge: Edge) -> None:
        if not edge.begins:
            if self._selector == (edge.hand, edge.gesture):
                self._unselect(edge.canceled)
        elif not edge.is_taken and self._could_begin(rig, edge.hand, edge.gesture):
            self._selector, self._selection = (edge.hand, edge.gesture), self.get_hovered()
            self.selected.emit(self._selection)
            self._panel_mouse.press()

    def _would_click(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        return self._could_begin(rig, hand, gesture) and self._panel_mouse.is_over_control()

    def _could_begin(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        is_heard = self._panel_mouse.panel is not None or self.can_process()  # a pause leaves only menus
        is_free = is_heard and self._selector is None and self._is_pointing(rig)
        return is_free and self._selects_by(rig, hand, gesture) and bool(rig._raw_hand(hand))

    def _may_go_on(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        mouse = self._panel_mouse
        is_panel_gone = mouse.is_down and not (mouse.panel and mouse.panel.is_visible_in_tree())
        return bool(rig._raw_hand(hand)) and self._selects_by(rig, hand, gesture) and not is_panel_gone

    def _dragged(self) -> XRHit | None:
        """A drag stays with its panel, past the edges too."""
        panel = self._panel_mouse.panel
        hit = panel and panel.intersect_ray(*self._ray(), beyond_edges=True)
        return XRHit(hit.panel, hit.position, hit.distance, hit.point) if hit else self.hit

    def _point_at(self, hit: XRHit | None) -> None:
        before, self.hit = self.get_hovered(), hit
        self._panel_mouse.move_to(hit)
        if self.hit is hit and self.get_hovered() is not before:
            self.hover_changed.emit(self.get_hovered())

    def _unselect(self, canceled: bool) -> None:
        selection, self._selector, self._selection = self._selection, None, None
        self._panel_mouse.release(canceled)
        self.unselected.emit(selection, canceled)

    def _stop_pointing(self) -> None:
        if self._selector is not None:
            self._unselect(canceled=True)
        if self.hit is not None:
            self._point_at(None)

    def _show_pointer(self, is_shown: bool) -> None:
        hit = self.hit if is_shown else None
        if hit is not None:
            radius = _DOT_SIZE * hit.distance * (0.6 if self._selector else 1)
            self._pointer_dot.global_transform = Transform3D(Basis.from_scale((radius,) * 3), hit.position)
        if self._pointer_dot.visible != (hit is not None):
            self._pointer_dot.visible = hit is not None


class XRRayInteractor(XRPointer, HandInteractor):
    """A hand's or a controller's ray. Put it below an `XRController3D`. Gaze mode switches it off."""

    select_with: Gesture = Gesture.PINCH | Gesture.TRIGGER
    """The gestures that select."""

    def _mouse_device(self) -> int:
        return FIRST_POINTER_DEVICE + self.hand

    def _is_pointing(self, rig: XROrigin3D) -> bool:
        return bool(rig._raw_hand(self.hand)) and self.is_enabled()

    def _selects_by(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        return hand is self.hand and gesture in self.select_with

    def _seek(self, rig: XROrigin3D) -> None:
        super()._seek(rig)
        if self._xr_rig is rig and (tilt := rig._stick_of(self.hand)).length() > SMOOTH_DEADZONE:
            self._panel_mouse.scroll(tilt * (_NOTCHES_A_SECOND * self.get_tree().unscaled_delta))

    @cached_property
    def _pointer_beam(self) -> MeshInstance3D:
        return self.add_child(MeshInstance3D(name="Beam", mesh=BoxMesh(material=self._pointer_look), visible=False))

    def _show_pointer(self, is_shown: bool) -> None:
        super()._show_pointer(is_shown)
        beam = self._pointer_beam
        if is_shown:
            length = self.hit.distance / self.global_basis.z.length() if self.hit else _IDLE_BEAM
            beam.transform = Transform3D(
                Basis.from_scale((_BEAM_WIDTH, _BEAM_WIDTH, length)), Vector3(0, 0, -length / 2)
            )
        if beam.visible != is_shown:
            beam.visible = is_shown
