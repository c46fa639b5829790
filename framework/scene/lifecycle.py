"""Joining, entering, becoming ready, leaving and being freed, in Godot's order. Loops, so that depth is no limit."""

# kernel
from __future__ import annotations

from typing import Any

from framework.core.signal import count_callbacks
from framework.scene.freed import freed_class_for, freed_error
from framework.scene.node_list import find_new_places, leave_lists
from framework.scene.paths import set_owner
from framework.scene.state import Children, NodeState
from framework.scene.tree_state import TreeState

_set_class = vars(object)["__class__"].__set__


def state_of_tree(state: NodeState) -> TreeState:
    tree: Any = state.tree
    return tree._fw  # type: ignore[no-any-return]


def attach(parent: NodeState, child: NodeState, index: int = -1) -> None:
    """Adds a child, by default as the last."""
    is_loop = child.children is not None and not parent.is_inside_tree and child.is_ancestor_of(parent)
    if (
        is_loop
        or child is parent
        or child.parent is not None
        or child.is_inside_tree
        or parent.is_freed
        or child.is_freed
    ):
        raise refusal(parent, child)
    if parent.children is None:
        parent.children = Children()
    parent.children.append(child)
    child.parent = parent
    if index >= 0:
        parent.children.move(child, index)
    child.parent_changed(None)
    if parent.kind.hears_children:
        parent.node._fw_children_changed(child.node)
    if parent.is_inside_tree:
        _enter(child, parent)


def refusal(parent: NodeState, child: NodeState) -> Exception:
    if parent.is_freed or child.is_freed:
        return freed_error(parent if parent.is_freed else child)
    if child is parent or child.is_ancestor_of(parent):
        return ValueError(f"{child.node!r} cannot go below itself")
    return ValueError(f"{child.node!r} already has a parent: use reparent, or remove_child first")


def detach(parent: NodeState, child: NodeState) -> None:
    if child.is_inside_tree:
        _leave(child)
    if child.parent is parent and parent.children is not None:  # unless an exit hook has seen to it
        parent.children.remove(child)
        child.parent = None
        child.parent_changed(parent)
        if parent.kind.hears_children:
            parent.node._fw_children_changed(child.node)


def reorder(parent: NodeState, child: NodeState, index: int) -> None:
    assert parent.children is not None
    parent.children.move(child, index)
    if parent.kind.hears_children:
        parent.node._fw_children_changed(child.node)
    if parent.is_inside_tree:
        for state in child.walk():
            find_new_places(state)
        parent.node.get_tree().node_moved.emit(child.node)


def inherit_again(top: NodeState) -> None:
    """After a change in a node's process mode or player."""
    state: NodeState
    for state in top.walk() if top.is_inside_tree else ():
        if state.is_inside_tree:
            _inherit(state, state if state.parent is None else state.parent, state_of_tree(state))


def free(top: NodeState, may_be_in_use: bool) -> None:
    """Frees a node and all below it. If a handler may still be using them, they stay usable until the frame ends."""
    if top.is_freed:
        return
    if top.is_leaving:  # asked from one of its own exit signals, whose other listeners must still hear
        top.node.queue_free()
        return
    if top.parent is not None:
        detach(top.parent, top)
    if top.children is not None:
        for state in top.walk()[:0:-1]:
            _free_as_its_class_does(state, may_be_in_use)
    if not top.is_freed:  # unless an exit hook has seen to it
        top.release()
        top.children = None
        if top.owner is not None:
            set_owner(top, None, False)
        if may_be_in_use and top.tree is not None:
            state_of_tree(top).just_freed.append(top)
        else:
            seal(top)


def free_queued(tree: TreeState) -> None:
    while tree.doomed:
        _free_as_its_class_does(tree.doomed.popleft(), False)


def _free_as_its_class_does(state: NodeState, may_be_in_use: bool) -> None:
    if state.kind.overrides_free and not state.is_freed:
        state.node.free()
    else:
        free(state, may_be_in_use)


def seal(state: NodeState) -> None:
    """Gives a freed node a class that refuses to be used, and lets go of it, so that it is in no cycle."""
    if state.kind.freed_class is None:
        state.kind.freed_class = freed_class_for(type(state.node))
    _set_class(state.node, state.kind.freed_class)
    state.node = state.tree = state.input = state.scope = None  # type: ignore[assignment]


def _enter(top: NodeState, parent: NodeState) -> None:
    tree = state_of_tree(parent)
    outer, was_arriving = tree.entering, tree.is_node_arriving
    tree.entering, tree.is_node_arriving = top, True
    state: NodeState
    count_callbacks(1)
    try:
        _enter_one(top, parent, tree)
        stack = top.child_states()[::-1] if top.children is not None else None
        while stack:
            state = stack.pop()
            # A hook may have moved it or, by adding it, entered it already.
            if not state.is_inside_tree and state.parent is not None and state.parent.is_inside_tree:
                _enter_one(state, state.parent, tree)
                if state.children is not None:
                    stack.extend(reversed(state.children.states))
        tree.entering = outer
        if outer is not None and outer.is_ancestor_of(top):
            return  # it becomes ready with the rest of that branch
        if stack is None:
            _make_ready(top)
        else:
            for state in _children_first(top):
                _make_ready(state)
    finally:
        tree.entering, tree.is_node_arriving = outer, was_arriving
        count_callbacks(-1)


def _inherit(state: NodeState, parent: NodeState, tree: TreeState) -> None:
    source: Any = parent.input
    state.input = source if state.player is None else source.for_player(state.player)
    old_mode, state.mode = state.mode, state.own_mode or parent.mode
    tree.list_hooks(state, state.kind.hooks)
    if state.kind.hears_inherited:
        state.node._fw_inherited(state.mode != old_mode)


def _enter_one(state: NodeState, parent: NodeState, tree: TreeState) -> None:
    node = state.node
    state.tree, state.is_inside_tree = parent.tree, True
    state.link(parent)
    tree.node_count += 1
    if state.groups:
        for group in state.groups:
            tree.join(state, group)
    _inherit(state, parent, tree)
    state.entered()
    if state.kind.hears_enter:
        node._fw_enter_tree()
    node._enter_tree()
    state.emit("tree_entered")
    if parent.signals is not None:
        parent.emit("child_entered_tree", (node,))
    if tree.node_added.has_connections() and state.is_inside_tree:
        tree.node_added.emit(node)


def _make_ready(state: NodeState) -> None:
    if state.is_inside_tree and not state.is_ready:
        node, state.is_ready = state.node, True
        if state.kind.hears_ready:
            node._fw_ready()
        node._ready()
        state.emit("ready")


def _leave(top: NodeState) -> None:
    """Also call this for a node that is already on its way out, from its own exit hook: it does nothing then."""
    count_callbacks(1)
    try:
        if top.children is not None:
            for state in top.walk()[:0:-1]:
                _leave_one(state)
        _leave_one(top)
    finally:
        count_callbacks(-1)


def _leave_one(state: NodeState) -> None:
    if state.is_leaving or not state.is_inside_tree:
        return
    node, state.is_leaving = state.node, True
    try:
        node._exit_tree()
        state.emit("tree_exiting")
        if state.parent is not None and state.parent.signals is not None:
            state.parent.emit("child_exiting_tree", (node,))
    finally:  # a node that stayed half way out could never be freed
        _finish_leaving(state)


def _finish_leaving(state: NodeState) -> None:
    node, tree = state.node, state_of_tree(state)
    if state.children is not None:
        child: NodeState
        for child in state.child_states():
            if child.is_inside_tree:  # one that those hooks have just added
                _leave(child)
    if state.kind.hears_exit:
        node._fw_exit_tree()
    if state.scope is not None:
        state.scope.reset()
    state.is_inside_tree = state.is_leaving = False
    state.jump = None
    tree.node_count -= 1
    leave_lists(state)
    if tree.node_removed.has_connections():
        tree.node_removed.emit(node)
    state.emit("tree_exited")


def _children_first(top: NodeState) -> list[NodeState]:
    found, stack = [], [top]
    while stack:
        state: NodeState = stack.pop()
        found.append(state)
        if state.children is not None:
            stack.extend(state.children.states)
    return found[::-1]
