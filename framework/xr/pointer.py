"""Pointing and selecting, by a hand's ray or by gaze."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from framework.core import Basis, Color, Signal, Transform3D, Vector3
from framework.spatial import BoxMesh, Mesh, MeshInstance3D, Node3D, SphereMesh, StandardMaterial3D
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
    """Emitted once for each `selected`, with the same node (even if freed), and whether it was canceled."""

    show_pointer: bool = True
    """Whether it draws a dot where it points, and for a ray a beam."""
    color: Color = Color("#8fd3ff")
    """The colour of those. Set it before the node enters the tree."""
    hit: XRHit | None = None
    """Where it points, as of the last step 6."""

    _fw_derived = ("hit",)
    _fw_hears_after = 1  # the grabbers, which may take a pinch for themselves
    _fw_selector: tuple[Hand, Gesture] | None = None
    _fw_selection: Node3D | None = None
    _fw_panel_mouse: PanelMouse
    _fw_dot: MeshInstance3D | None = None

    def get_hovered(self) -> Node3D | None:
        """The body or panel that it points at, unless that has since been freed."""
        return None if self.hit is None or self.hit.node._fw.is_freed else self.hit.node

    def get_selecting_hand(self) -> Hand | None:
        """The hand that owns the selection, or None if there is none."""
        return self._fw_selector[0] if self._fw_selector else None

    def is_selecting(self) -> bool:
        """Whether a selection has begun and not ended."""
        return self._fw_selector is not None

    def _fw_mouse_device(self) -> int:
        raise NotImplementedError

    def _fw_is_pointing(self, rig: XROrigin3D) -> bool:
        raise NotImplementedError

    def _fw_selects_by(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        raise NotImplementedError

    @cached_property
    def _fw_pointer_material(self) -> StandardMaterial3D:
        return StandardMaterial3D(albedo_color=self.color, unshaded=True)

    def _fw_part(self, part: MeshInstance3D | None, name: str, mesh: type[Mesh], **size: float) -> MeshInstance3D:
        """Makes it again if it is gone, since a game may free all of a node's children."""
        if part is not None and not part._fw.is_freed:
            return part
        drawn = mesh(material=self._fw_pointer_material, **size)
        return self.add_child(MeshInstance3D(name=name, mesh=drawn, visible=False, _fw_is_internal=True))

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_panel_mouse = PanelMouse(self.get_tree(), self._fw_mouse_device())

    def _fw_exit_tree(self) -> None:
        try:
            self._fw_stop_pointing()
        finally:
            super()._fw_exit_tree()

    def _fw_seek(self, rig: XROrigin3D) -> None:
        if is_on := self._fw_is_pointing(rig):
            if self._fw_selector is not None and not self._fw_may_go_on(rig, *self._fw_selector):
                self._fw_unselect(canceled=True)
            if self._fw_xr_rig is rig:
                self._fw_point_at(self._fw_dragged() if self._fw_panel_mouse.is_down else self._fw_cast_ahead())
        else:
            self._fw_stop_pointing()
        if self.is_inside_tree():
            self._fw_show_pointer(is_on and self.show_pointer)

    def _fw_let_go_if_off(self, rig: XROrigin3D) -> None:
        if not self._fw_is_pointing(rig):
            self._fw_stop_pointing()

    def _fw_hear(self, rig: XROrigin3D, edge: Edge) -> None:
        if not edge.begins:
            if self._fw_selector == (edge.hand, edge.gesture):
                self._fw_unselect(edge.canceled)
        elif not edge.is_taken and self._fw_could_begin(rig, edge.hand, edge.gesture):
            self._fw_selector, self._fw_selection = (edge.hand, edge.gesture), self.get_hovered()
            self.selected.emit(self._fw_selection)
            self._fw_panel_mouse.press()

    def _fw_would_click(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        return self._fw_could_begin(rig, hand, gesture) and self._fw_panel_mouse.is_over_control()

    def _fw_could_begin(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        is_heard = self._fw_panel_mouse.panel is not None or self.can_process()  # a pause leaves only menus
        is_free = is_heard and self._fw_selector is None and self._fw_is_pointing(rig)
        return is_free and self._fw_selects_by(rig, hand, gesture) and bool(rig._fw_raw_hand(hand))

    def _fw_may_go_on(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        mouse, panel = self._fw_panel_mouse, self._fw_panel_mouse.panel
        is_panel_gone = mouse.is_down and (panel is None or not (panel.is_inside_tree() and panel.is_visible_in_tree()))
        return bool(rig._fw_raw_hand(hand)) and self._fw_selects_by(rig, hand, gesture) and not is_panel_gone

    def _fw_dragged(self) -> XRHit | None:
        """A drag stays with its panel, past the edges too."""
        panel = self._fw_panel_mouse.panel
        hit = None if panel is None else panel.intersect_ray(*self._fw_ray(), beyond_edges=True)
        return XRHit(hit.panel, hit.position, hit.distance, hit.point) if hit else self.hit

    def _fw_point_at(self, hit: XRHit | None) -> None:
        before, self.hit = self.hit and self.hit.node, hit
        self._fw_panel_mouse.move_to(hit)
        if self.hit is hit and self.get_hovered() is not before:
            self.hover_changed.emit(self.get_hovered())

    def _fw_unselect(self, canceled: bool) -> None:
        selection, self._fw_selector, self._fw_selection = self._fw_selection, None, None
        self._fw_panel_mouse.release(canceled)
        self.unselected.emit(selection, canceled)

    def _fw_stop_pointing(self) -> None:
        try:
            if self._fw_selector is not None:
                self._fw_unselect(canceled=True)
        finally:
            if self.hit is not None:
                self._fw_point_at(None)

    def _fw_show_pointer(self, is_shown: bool) -> None:
        hit = self.hit if is_shown else None
        dot = self._fw_dot = self._fw_part(self._fw_dot, "Dot", SphereMesh, radius=1.0)
        if hit is not None:
            radius = _DOT_SIZE * hit.distance * (0.6 if self._fw_selector else 1)
            dot.global_transform = Transform3D(Basis.from_scale((radius,) * 3), hit.position)
        dot.visible = hit is not None


class XRRayInteractor(XRPointer, HandInteractor):
    """A hand's or a controller's ray. Put it below an `XRController3D`. Gaze mode switches it off."""

    select_with: Gesture = Gesture.PINCH | Gesture.TRIGGER
    """The gestures that select."""

    _fw_beam: MeshInstance3D | None = None

    def _fw_mouse_device(self) -> int:
        return FIRST_POINTER_DEVICE + self.hand

    def _fw_is_pointing(self, rig: XROrigin3D) -> bool:
        return bool(rig._fw_raw_hand(self.hand)) and self.is_enabled()

    def _fw_selects_by(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        return hand is self.hand and gesture in self.select_with

    def _fw_seek(self, rig: XROrigin3D) -> None:
        super()._fw_seek(rig)
        if self._fw_xr_rig is rig and (tilt := rig._fw_stick_of(self.hand)).length() > SMOOTH_DEADZONE:
            self._fw_panel_mouse.scroll(tilt * (_NOTCHES_A_SECOND * self.get_tree().unscaled_delta))

    def _fw_show_pointer(self, is_shown: bool) -> None:
        super()._fw_show_pointer(is_shown)
        beam = self._fw_beam = self._fw_part(self._fw_beam, "Beam", BoxMesh)
        if is_shown:
            length = self.hit.distance / self.global_basis.z.length() if self.hit else _IDLE_BEAM
            stretch = Basis.from_scale((_BEAM_WIDTH, _BEAM_WIDTH, length))
            beam.transform = Transform3D(stretch, Vector3(0, 0, -length / 2))
        beam.visible = is_shown
