"""What regions, links, agents and obstacles have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from framework.canvas.node2d import Node2D
from framework.collision.layers import layer_bit, layer_bits, with_layer
from framework.collision.limits import bounded_size
from framework.core import Object, Property
from framework.navigation.avoidance import Mover
from framework.navigation.polygons import Zone
from framework.scene import Node

if TYPE_CHECKING:
    from framework.navigation.map import NavigationMap
    from framework.navigation.space import NavigationSpace


class MapMember(Node):
    """A node that is on a navigation map while it is in a tree."""

    _fw_space_class: ClassVar[Any]
    _fw_space: NavigationSpace
    _fw_map: NavigationMap | None = None
    _fw_chosen_map: object = None

    def get_rid(self) -> Any:
        """What a navigation server knows it by, which is the node itself."""
        return self

    def get_navigation_map(self) -> object:
        """The map that it is on, or None if it has none."""
        return self._fw_chosen_map if self._fw_map is None else self._fw_map.rid

    def set_navigation_map(self, navigation_map: object) -> None:
        """Moves it to a map from `map_create`, or with None back to its world's."""
        if self._fw_map is not None:
            self._fw_move_to(self._fw_space, navigation_map)
        self._fw_chosen_map = navigation_map

    def _fw_move_to(self, space: NavigationSpace, rid: object) -> None:
        map = space.default_map if rid is None else space.map_of(rid)
        self._fw_leave_map()
        self._fw_space, self._fw_map, map.members[self] = space, map, None
        self._fw_joined(map)

    def _fw_leave_map(self) -> None:
        if (map := self._fw_map) is not None:
            self._fw_space.pending.pop(self, None)
            self._fw_left(map)
            self._fw_map = None
            del map.members[self], self._fw_space

    def _fw_hear_of_next_move(self: Any) -> None:
        """Has `_fw_transform_changed` called."""
        self._fw.cache()
        if isinstance(self, Node2D):
            self._fw.watch(self._fw_transform_changed)  # type: ignore[attr-defined]
        else:
            self._fw.hears_moves = True

    def _fw_joined(self, map: NavigationMap) -> None:
        raise NotImplementedError

    def _fw_left(self, map: NavigationMap) -> None:
        raise NotImplementedError

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_move_to(self.get_tree().service(self._fw_space_class), self._fw_chosen_map)

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_leave_map()


class NavigationLayers(Object):
    """Something that is on navigation layers, or finds its way on them."""

    navigation_layers = Property(1, layer_bits, "_fw_layers_changed")
    """One bit each. A path uses only the regions and links that share a layer with whatever asks for it."""

    def get_navigation_layer_value(self, layer_number: int) -> bool:
        """Whether it has a layer, numbered from 1."""
        return bool(self.navigation_layers & layer_bit(layer_number))

    def set_navigation_layer_value(self, layer_number: int, value: bool) -> None:
        """Adds or removes a layer, numbered from 1."""
        self.navigation_layers = with_layer(self.navigation_layers, layer_number, value)

    def _fw_layers_changed(self) -> None: ...


class Walkway(MapMember, NavigationLayers):
    """A region or a link: something that paths run over. It goes before `Node2D` or `Node3D` as a base."""

    enabled = Property(True, bool, "_fw_outdate")
    """Whether paths may use it."""
    enter_cost = Property(0.0, bounded_size, "_fw_outdate")
    """Added to the length of a path each time that it comes in."""
    travel_cost = Property(1.0, bounded_size, "_fw_outdate")
    """Multiplies the distance that a path runs over it."""

    def _fw_publish(self, map: NavigationMap, zone: Zone) -> None:
        raise NotImplementedError

    def _fw_outdate(self) -> None:
        if self._fw_map is not None:
            self._fw_space.pending[self] = self._fw_update

    _fw_layers_changed = _fw_transform_changed = _fw_outdate

    def _fw_update(self) -> None:
        self._fw_hear_of_next_move()
        assert self._fw_map is not None
        if self.enabled:
            self._fw_publish(self._fw_map, Zone(self, self.navigation_layers, self.enter_cost, self.travel_cost))
        else:
            self._fw_left(self._fw_map)

    def _fw_joined(self, map: NavigationMap) -> None:
        self._fw_outdate()


class Avoider(MapMember):
    """An agent or an obstacle: something that agents with avoidance keep clear of."""

    avoidance_layers = Property(1, layer_bits, "_fw_avoidance_changed")
    """The layers that it is on, one bit each. An agent avoids it if its `avoidance_mask` has one of them."""

    _fw_mover: Mover

    def get_avoidance_layer_value(self, layer_number: int) -> bool:
        """Whether it is on a layer, numbered from 1."""
        return bool(self.avoidance_layers & layer_bit(layer_number))

    def set_avoidance_layer_value(self, layer_number: int, value: bool) -> None:
        """Puts it on a layer, numbered from 1, or takes it off."""
        self.avoidance_layers = with_layer(self.avoidance_layers, layer_number, value)

    def _fw_avoidance_changed(self) -> None:
        if (map := self._fw_map) is not None:
            self._fw_mover.layers = self.avoidance_layers
            if self._fw_set_up(self._fw_mover):
                map.movers[self] = self._fw_mover
            else:
                map.movers.pop(self, None)

    def _fw_set_up(self, mover: Mover) -> bool:
        """Gives it the node's settings, and says whether it takes part in avoidance."""
        raise NotImplementedError

    def _fw_walls(self) -> list[Any]:
        return []

    def _fw_joined(self, map: NavigationMap) -> None:
        self._fw_mover = Mover()
        self._fw_avoidance_changed()

    def _fw_left(self, map: NavigationMap) -> None:
        map.movers.pop(self, None)
        self._fw_mover.agent = self._fw_mover.body = None
        del self._fw_mover
