"""Shows bodies and areas the mouse and touch events that nothing else took."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from framework.core.errors import call_all
from framework.core.signal import start_if_coroutine
from framework.input import InputEvent, InputEventMouse, InputEventScreen
from framework.physics.proxy import Proxy
from framework.physics.queries import holds
from framework.physics.space import Calls, Space, Stage, collect
from framework.scene import Node, SceneTree

Pointing = InputEventMouse | InputEventScreen


class Picker:
    def __init__(self, tree: SceneTree) -> None:
        self._tree, self._space = tree, tree.service(Space)
        self._canvas_of: dict[Proxy, Node] = {}
        self._canvases: dict[Node, dict[Proxy, None]] = {}
        """Each layer or viewport has its own idea of where the pointer is."""
        self._has_bodies = False
        self._pointer: Pointing | None = None
        self._hovered: dict[Proxy, None] = {}
        tree.input_unhandled.connect(self._offer)

    def watch(self, proxy: Proxy) -> None:
        if self._pointer is not None and proxy not in self._canvas_of:
            layer = proxy.node.get_canvas_layer_node()
            canvas = self._canvas_of[proxy] = proxy.node.get_viewport() if layer is None else layer
            self._canvases.setdefault(canvas, {})[proxy] = None
            self._has_bodies |= not proxy.is_area

    def _forget(self, proxy: Proxy) -> Calls:
        if (canvas := self._canvas_of.pop(proxy, None)) is not None:
            del self._canvases[canvas][proxy]
            if not self._canvases[canvas]:
                del self._canvases[canvas]
            self._hovered.pop(proxy, None)
        return []

    def _offer(self, event: InputEvent) -> None:
        if not isinstance(event, Pointing):
            return
        is_first, is_mouse = self._pointer is None, isinstance(event, InputEventMouse)
        if is_first or is_mouse:
            self._pointer = event
        if is_first:  # until now there was no need to know who listens
            self._space.add_stage(Stage.PICKING, lambda: self._space.announce(self._follow_scene))
            self._space.leaving.append(self._forget)
            for proxy in self._space.proxies:
                if not proxy.is_endless and proxy.node.input_pickable:
                    self.watch(proxy)
        under = self._under(event)
        call_all(chain(self._hover(under) if is_mouse else (), self._deliver(event, under)))

    def _deliver(self, event: Pointing, under: dict[Proxy, int]) -> Iterator[Callable[[], object]]:
        for proxy, shape in under.items():
            if (node := proxy.node) is not None and node.can_process() and not self._tree.root.is_input_handled():
                viewport = node.get_viewport()
                yield partial(_call, node._input_event, viewport, event, shape)
                yield partial(node.input_event.emit, viewport, event, shape)

    def _follow_scene(self) -> None:
        """Things move under a still pointer too. If the pointer has moved without us, the UI has it."""
        pointer = self._pointer
        assert pointer is not None
        is_ours = pointer.surface or pointer.position == self._tree.input.get_mouse_position()
        call_all(self._hover(self._under(pointer) if is_ours else {}))

    def _hover(self, under: dict[Proxy, int]) -> Iterator[Callable[[], object]]:
        for proxy in [each for each in self._hovered if each not in under]:
            if self._hovered.pop(proxy, True) is None:
                node = proxy.node
                yield partial(_call, node._mouse_exit)
                yield node.mouse_exited.emit
        for proxy in under:
            if proxy not in self._hovered and (node := proxy.node) is not None:
                self._hovered[proxy] = None
                yield partial(_call, node._mouse_enter)
                yield node.mouse_entered.emit

    def _under(self, event: Pointing) -> dict[Proxy, int]:
        """What is under the pointer, front first, each with the index of its shape."""
        under: dict[Proxy, int] = {}
        grids = self._space.grids_on(-1, bodies=self._has_bodies, areas=True)
        for canvas, members in self._canvases.items():
            transform = next(iter(members)).node.get_canvas_transform()
            if canvas.get_viewport().surface != event.surface or not transform.determinant():
                continue
            x, y = transform.affine_inverse() * event.position
            for each in collect(grids, x, y, x, y):
                if each.proxy in members and holds(each, x, y) and _is_pickable(each.proxy.node):
                    under.setdefault(each.proxy, each.index)
        return {proxy: under[proxy] for proxy in sorted(under, key=partial(_depth, self._canvas_of), reverse=True)}


def _is_pickable(node: Any) -> bool:
    return bool(node.input_pickable and node.can_process() and node.is_visible_in_tree())


def _depth(canvas_of: dict[Proxy, Node], proxy: Proxy) -> tuple[int, int, tuple[float, ...]]:
    z_index = sum(getattr(node, "z_index", 0) for node in (proxy.node, *proxy.node.ancestors()))
    return getattr(canvas_of[proxy], "layer", 0), z_index, proxy.node.get_tree_order()


def _call(hook: Any, *arguments: object) -> None:
    start_if_coroutine(hook, hook(*arguments))
