"""Entering, becoming ready and leaving, in Godot's order. Loops, not recursion, so that depth is no limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import Signal

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree


def enter(top: Node, tree: SceneTree) -> None:
    outer, was_arriving = tree._entering_branch, tree._is_node_arriving
    tree._entering_branch, tree._is_node_arriving = top, True
    try:
        _enter_one(top, tree)
        stack = list(reversed(top._children.nodes)) if top._children else None
        is_branch = bool(stack)
        while stack:
            node = stack.pop()
            # A hook may have moved it or, by adding it, entered it already.
            if not node._is_inside_tree and node._parent is not None and node._parent._is_inside_tree:
                _enter_one(node, tree)
                stack += reversed(node._children.nodes) if node._children else ()
        tree._entering_branch = outer
        if outer is not None and outer.is_ancestor_of(top):
            return  # it becomes ready with the rest of that branch
        for node in _children_first(top) if is_branch else (top,):
            if node._is_inside_tree and not node._is_ready:
                node._is_ready = True
                node._internal_ready()
                node._ready()
                # Only a node with cleanups can have signals, and a game may have its own use for the name `ready`.
                if node._cleanups is not None and isinstance(node.ready, Signal):
                    node.ready.emit()
    finally:
        tree._entering_branch, tree._is_node_arriving = outer, was_arriving


def leave(top: Node) -> None:
    """Also call this for a node that is already on its way out, from its own exit hook: it does nothing then."""
    if top._children:
        for node in top.walk()[:0:-1]:
            if node._is_inside_tree and not node._is_leaving:
                _leave_one(node)
    if top._is_inside_tree and not top._is_leaving:
        _leave_one(top)


def _enter_one(node: Node, tree: SceneTree) -> None:
    parent = node._parent
    assert parent is not None
    node._scene_tree, node._is_inside_tree = tree, True
    node._inherit(parent)
    for group in node._groups:
        tree._groups.setdefault(group, {})[node] = None
    if node._resolved_mode & tree._running_bit:
        for name in node._hooks:
            if name not in node._muted_hooks:
                tree._hook_lists[name].add(node)
    node._internal_enter_tree()
    node._enter_tree()
    if node._cleanups is not None:
        node.tree_entered.emit()
    if parent._cleanups is not None:
        parent.child_entered_tree.emit(node)
    if tree.node_added._listeners and node._is_inside_tree:
        tree.node_added.emit(node)


def _leave_one(node: Node) -> None:
    tree = node._scene_tree
    assert tree is not None
    node._is_leaving = True
    node._exit_tree()
    if node._cleanups is not None:
        node.tree_exiting.emit()
    if (parent := node._parent) is not None and parent._cleanups is not None:
        parent.child_exiting_tree.emit(node)
    if node._children:
        for child in node.get_children():  # any that those two just added
            if child._is_inside_tree:
                leave(child)
    node._internal_exit_tree()
    if node._scope is not None:
        node._scope.reset()
    node._is_inside_tree = node._is_leaving = False
    for group in node._groups:
        tree._groups[group].pop(node, None)
    for name in node._hooks:
        tree._hook_lists[name].remove(node)
    if tree.node_removed._listeners:
        tree.node_removed.emit(node)
    if node._cleanups is not None:
        node.tree_exited.emit()


def _children_first(top: Node) -> list[Node]:
    found, stack = [], [top]
    while stack:
        node = stack.pop()
        found.append(node)
        stack += node._children.nodes if node._children else ()
    return found[::-1]
