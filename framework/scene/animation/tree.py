"""`AnimationTree`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.core import Property
from framework.core.conversions import checked, finite
from framework.scene.animation.graph.clip import as_node
from framework.scene.animation.graph.graph import PREFIX, Graph
from framework.scene.animation.graph.node import AnimationRootNode
from framework.scene.animation.graph.runner import JUMPS, PASSES
from framework.scene.animation.keys import excuse
from framework.scene.animation.mix import Mix
from framework.scene.animation.mixer import AnimationCallbackModeDiscrete, AnimationMixer

_LOST = LookupError, AttributeError, TypeError, ValueError  # a name or a path leads nowhere


def _as_root(node: AnimationRootNode | str | None) -> Any:
    return None if node is None else as_node(node)


class AnimationTree(AnimationMixer):
    """Blends animations through a tree of nodes, steered by parameters: `tree["parameters/run/scale"] = 2`."""

    tree_root = Property[AnimationRootNode | None](None, _as_root, "_fw_link")
    """A state machine, a blend tree, a blend space, or one animation."""
    anim_player = Property("", str, "_fw_unbind")
    """The path of an `AnimationPlayer`, whose animations and `root_node` it uses in place of its own."""
    advance_expression_base_node = Property(".", str)
    """The node whose properties a transition's `advance_expression` reads."""
    deterministic = Property(True, bool, "_fw_unbind")
    callback_mode_discrete = Property(
        AnimationCallbackModeDiscrete.FORCE_CONTINUOUS, AnimationCallbackModeDiscrete, "_fw_unbind"
    )

    if not TYPE_CHECKING:  # so that a tween or a track can reach a parameter

        def __getattr__(self, name):
            return self.get(name) if name.startswith(PREFIX) else object.__getattribute__(self, name)

        def __setattr__(self, name, value):
            self.set(name, value) if name.startswith(PREFIX) else object.__setattr__(self, name, value)

    @property
    def parameters(self) -> Mapping[str, Any]:
        """Those that can be set, without "parameters/". Setting this sets several: `{"run/scale": 2}`."""
        writable = [name for name, each in self._fw_graph.parameters.items() if each.convert is not None]
        return {name.removeprefix(PREFIX): self.get(name) for name in writable}

    @parameters.setter
    def parameters(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self.set(PREFIX + name.removeprefix(PREFIX), value)

    def get(self, name: str) -> Any:
        """Reads a property, or a parameter such as "parameters/playback"."""
        graph = self._fw_graph
        if (found := graph.parameters.get(name) or graph.find(name)) is None:
            return super().get(name)
        return getattr(found[0], found[1])

    def set(self, name: str, value: Any) -> None:
        """Writes a property, or a parameter such as "parameters/conditions/is_hurt"."""
        graph = self._fw_graph
        if (found := graph.parameters.get(name) or graph.find(name)) is None:
            return super().set(name, value)
        holder, attribute, convert = found
        if convert is None:
            raise AttributeError(f'"{name}" can only be read')
        setattr(holder, attribute, checked(name, value, convert))

    __getitem__, __setitem__, __iter__ = get, set, None

    def advance(self, delta: float) -> None:
        """Moves it on by hand. `advance(0)` shows at once what has been asked of it."""
        delta = checked("delta", delta, finite)
        if self._fw_graph.is_applying:  # from one of its own calls, which are the last thing that a frame does
            return self.call_deferred(self._fw_process, delta)
        self._fw_process(delta)

    def _fw_process(self, delta: float) -> None:
        graph = self._fw_graph
        if graph.root is None:
            return
        seek, graph.has_started = PASSES if graph.has_started else JUMPS, True
        try:
            mix = graph.mix = self._fw_own_mix or self._fw_get_mix()
            mix.begin()
            graph.root.play(graph, 0.0, delta, seek, 1.0)
        except _LOST as error:
            graph.has_started = not seek
            return excuse(self._fw_origin, f'the AnimationTree "{self.name}"', error)
        graph.is_applying = True
        try:
            mix.apply(graph.goes_on)
        finally:
            graph.is_applying = False

    _fw_physics_process = _fw_process

    def _fw_rehearse(self) -> None:
        """Raises what would otherwise wait until each of its animations was played."""
        try:
            self._fw_graph.mix = self._fw_get_mix()
            self._fw_graph.bind_all()
        except _LOST as error:
            excuse(self._fw_origin, f'the AnimationTree "{self.name}"', error)

    def _fw_restore(self, saved: Mapping[str, Any]) -> None:
        """Takes a Godot scene's parameters, of which some may be those of nodes that have been removed."""
        for name, value in saved.items():
            if (found := self._fw_graph.parameters.get(name)) is None:
                if self._fw_origin is not None:
                    self._fw_origin.leave_out(f'"{name}"', "is not a parameter of this tree")
            elif found.name == "current_state":
                setattr(found.holder, found.name, value)
            else:
                self.set(name, value)

    _fw_saved_parameters = property(fset=_fw_restore)

    @cached_property
    def _fw_graph(self) -> Graph:
        return Graph(self._fw)

    def __getstate__(self) -> Any:
        """A pickled tree keeps its parameters, and starts afresh."""
        attributes, values, *rest = super().__getstate__()
        attributes.pop("_fw_tree_root", None)
        return attributes, {"tree_root": self.tree_root, **values}, *rest

    def _fw_link(self) -> None:
        self._fw_graph.link(self.tree_root)

    def _fw_source(self) -> AnimationMixer:
        player = self.get_node_or_null(self.anim_player) if self.anim_player else None
        return player if isinstance(player, AnimationMixer) and not isinstance(player, AnimationTree) else self

    def _fw_get_mix(self) -> Mix:
        if self.anim_player:
            player = self.get_node(self.anim_player, AnimationMixer)
            if not player.animation_list_changed.is_connected(self._fw_unbind):
                player.animation_list_changed.connect(self._fw_unbind)
        return super()._fw_get_mix()

    def _fw_unbind(self) -> None:
        super()._fw_unbind()
        self._fw_graph.bounds.clear()

    def _fw_is_running(self) -> bool:
        return True

    def _fw_activity_changed(self) -> None:
        self._fw_graph.has_started = False
        super()._fw_activity_changed()

    def _fw_enter_tree(self) -> None:
        self._fw_set_hooks()
