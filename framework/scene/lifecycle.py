"""Joining, entering, becoming ready, leaving and being freed, in Godot's order. Loops, so that depth is no limit.

A hook that raises stops nothing: the change is carried through for every node, and the error is raised after it.
"""

# kernel
from __future__ import annotations

from typing import Any

from framework.core.errors import first_failure
from framework.core.signal import count_callbacks, set_ending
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
    try:
        child.parent_changed(None)
        if parent.kind.hears_children:
            parent.node._fw_children_changed(child.node)
    finally:
        if parent.is_inside_tree:
            _enter(child, parent)


def refusal(parent: NodeState, child: NodeState) -> Exception:
    if parent.is_freed or child.is_freed:
        return freed_error(parent if parent.is_freed else child)
    if child is parent or child.is_ancestor_of(parent):
        return ValueError(f"{child.node!r} cannot go below itself")
    return ValueError(f"{child.node!r} already has a parent: use reparent, or remove_child first")


def detach(parent: NodeState, child: NodeState) -> None:
    try:
        leave(child)
    finally:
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
    try:
        if top.parent is not None:
            detach(top.parent, top)
    finally:
        try:
            if top.children is not None:
                _free_descendants(top, may_be_in_use)
        finally:
            if not top.is_freed:  # unless an exit hook has seen to it
                _release(top, may_be_in_use)


def _free_descendants(top: NodeState, may_be_in_use: bool) -> None:
    failure = None
    for state in top.walk()[:0:-1]:
        try:
            _free_as_its_class_does(state, may_be_in_use)
        except BaseException as error:
            failure = first_failure(failure, error)
    if failure is not None:
        raise failure


def _release(state: NodeState, may_be_in_use: bool) -> None:
    try:
        state.release()
    finally:
        state.children = None
        if state.owner is not None:
            set_owner(state, None, False)
        if may_be_in_use and state.tree is not None:
            state_of_tree(state).just_freed.append(state)
        else:
            seal(state)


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
    outer, was_changing = tree.entering, tree.is_changing
    tree.entering, tree.is_changing = top, True
    count_callbacks(1)
    try:
        failure = _enter_branch(top, tree)
        tree.entering = outer
        if outer is None or not outer.is_ancestor_of(top):  # or else it becomes ready with the rest of that branch
            failure = _make_ready(top, failure)
    finally:
        tree.entering, tree.is_changing = outer, was_changing
        count_callbacks(-1)
    if failure is not None:
        raise failure


def _enter_branch(top: NodeState, tree: TreeState) -> BaseException | None:
    failure = _try_to_enter(top, tree, None)
    stack = top.child_states()[::-1] if top.children is not None else None
    while stack:
        state: NodeState = stack.pop()
        if not state.is_inside_tree:  # a hook may have moved it or, by adding it, entered it already
            failure = _try_to_enter(state, tree, failure)
            if state.children is not None:
                stack.extend(reversed(state.children.states))
    return failure


def _try_to_enter(state: NodeState, tree: TreeState, failure: BaseException | None) -> BaseException | None:
    try:
        if not state.is_inside_tree and state.parent is not None and state.parent.is_inside_tree:
            _enter_one(state, state.parent, tree)
    except RecursionError:  # going on could take for ever
        raise
    except Exception as error:
        return first_failure(failure, error)
    return failure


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
    try:
        _inherit(state, parent, tree)
        state.entered()
        if state.kind.hears_enter:
            node._fw_enter_tree()
        node._enter_tree()
    finally:
        try:
            _announce(state, "tree_entered", parent, "child_entered_tree")
        finally:
            if tree.node_added.has_connections() and state.is_inside_tree:
                tree.node_added.emit(node)


def _announce(state: NodeState, own_signal: str, parent: NodeState | None, parents_signal: str) -> None:
    node = state.node
    try:
        state.emit(own_signal)
    finally:
        if parent is not None and parent.signals is not None:
            parent.emit(parents_signal, (node,))


def _make_ready(top: NodeState, failure: BaseException | None) -> BaseException | None:
    if top.children is None:
        return _try_to_make_ready(top, failure)
    for state in _children_first(top):
        failure = _try_to_make_ready(state, failure)
    return failure


def _try_to_make_ready(state: NodeState, failure: BaseException | None) -> BaseException | None:
    try:
        if state.is_inside_tree and not state.is_ready:
            _make_one_ready(state)
    except RecursionError:
        raise
    except Exception as error:
        return first_failure(failure, error)
    return failure


def _make_one_ready(state: NodeState) -> None:
    node, state.is_ready = state.node, True
    try:
        if state.kind.hears_ready:
            node._fw_ready()
        node._ready()
    finally:
        mark_ready_emitted(state, state.is_ready)  # `_ready` may have asked to be called again
        state.emit("ready")


def mark_ready_emitted(state: NodeState, has_emitted: bool) -> None:
    state.has_emitted_ready = has_emitted
    if state.signals is not None and "ready" in state.signals:
        set_ending(state.signals["ready"], () if has_emitted else None)


def leave(top: NodeState) -> None:
    """Takes a branch out of its tree, and leaves it on its parent. From its own exit hook, it does nothing."""
    if not top.is_inside_tree:
        return
    tree, failure = state_of_tree(top), None
    was_changing, tree.is_changing = tree.is_changing, True
    count_callbacks(1)
    try:
        if top.children is not None:
            for state in top.walk()[:0:-1]:
                failure = _try_to_leave(state, failure)
        failure = _try_to_leave(top, failure)
    finally:
        tree.is_changing = was_changing
        count_callbacks(-1)
    if failure is not None:
        raise failure


def _try_to_leave(state: NodeState, failure: BaseException | None) -> BaseException | None:
    try:
        _leave_one(state)
    except BaseException as error:  # even after `sys.exit`, the others may have something to save
        return first_failure(failure, error)
    return failure


def _leave_one(state: NodeState) -> None:
    if state.is_leaving or not state.is_inside_tree:
        return
    node, state.is_leaving = state.node, True
    try:
        node._exit_tree()
    finally:
        try:
            _announce(state, "tree_exiting", state.parent, "child_exiting_tree")
        finally:
            _finish_leaving(state)


def _finish_leaving(state: NodeState) -> None:
    node, tree = state.node, state_of_tree(state)
    try:
        if state.children is not None:
            for child in state.child_states():
                leave(child)  # one that those hooks have just added
        if state.kind.hears_exit:
            node._fw_exit_tree()
        if state.scope is not None:
            state.scope.reset()
    finally:
        state.is_inside_tree = state.is_leaving = False
        state.jump = None
        tree.node_count -= 1
        leave_lists(state)
        try:
            if tree.node_removed.has_connections():
                tree.node_removed.emit(node)
        finally:
            state.emit("tree_exited")


def _children_first(top: NodeState) -> list[NodeState]:
    found, stack = [], [top]
    while stack:
        state: NodeState = stack.pop()
        found.append(state)
        if state.children is not None:
            stack.extend(state.children.states)
    return found[::-1]
