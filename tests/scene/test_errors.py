"""An error in a game's code reaches the caller, and leaves the tree sound."""

from math import inf, nan

import pytest

import framework as fw

FRAME_HOOKS = ["_pre_process", "_physics_process", "_process", "_post_process"]
INPUT_HOOKS = ["_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input"]
ARRIVAL = ["_enter_tree", "tree_entered", "child_entered_tree", "_ready", "ready"]
DEPARTURE = ["_exit_tree", "tree_exiting", "child_exiting_tree", "tree_exited"]


def fail(*_):
    raise KeyError("a bug")


class Fragile(fw.Node2D):
    """Logs every hook and signal, and raises in the first one that is named `breaks`."""

    breaks = None

    def __init__(self, **properties):
        super().__init__(**properties)
        self.log = []
        for name in ARRIVAL + DEPARTURE:
            if not name.startswith("_"):
                getattr(self, name).connect(lambda *_, name=name: self.reach(name))

    def reach(self, name):
        self.log.append(name)
        if name == self.breaks:
            self.breaks = None
            fail()


class Hooked(Fragile):
    vars().update(
        (name, lambda self, *_, name=name: self.reach(name))
        for name in FRAME_HOOKS + INPUT_HOOKS + ARRIVAL + DEPARTURE
        if name.startswith("_")
    )


def family(breaks=None):
    """A node with three children, of which the middle one is fragile and has a child of its own."""
    top = Hooked()
    _, middle, _ = (top.add_child(Hooked()) for _ in range(3))
    middle.add_child(Hooked())
    middle.breaks = breaks
    return top


def logs(nodes):
    return [each.log for each in nodes]


@pytest.mark.parametrize("breaks", ARRIVAL)
def test_a_branch_arrives_whole(tree, breaks):
    broken, added = family(breaks), []
    tree.node_added.connect(added.append)
    with pytest.raises(KeyError):
        tree.root.add_child(broken)
    assert len(added) == 5 and tree.get_node_count() == 6
    sound = tree.root.add_child(family())
    tree.step()
    assert logs(broken.walk()) == logs(sound.walk())


@pytest.mark.parametrize("how", ["free", "queue_free", "remove_child", "reparent", "change_scene", "close"])
@pytest.mark.parametrize("breaks", DEPARTURE)
def test_a_branch_leaves_whole(breaks, how):
    def outcome(breaks):
        tree = fw.SceneTree()
        other = tree.root.add_child(fw.Node())
        tree.change_scene_to_node(top := family(breaks))
        nodes, has_raised = top.walk(), False
        try:
            {
                "free": top.free,
                "queue_free": lambda: (top.queue_free(), tree.step(0)),
                "remove_child": lambda: tree.root.remove_child(top),
                "reparent": lambda: top.reparent(other),
                "change_scene": lambda: tree.change_scene_to_node(fw.Node(name="Next")),
                "close": tree.close,
            }[how]()
        except KeyError:
            has_raised = True
        tree.step()
        heard = [[name for name in each.log if name not in FRAME_HOOKS] for each in nodes]
        states = [(fw.is_instance_valid(each), each.is_inside_tree()) for each in nodes]
        return has_raised, heard, states, tree.get_node_count(), [each.name for each in tree.root.walk()]

    broken, sound = outcome(breaks), outcome(None)
    assert broken[0] and not sound[0] and broken[1:] == sound[1:]


@pytest.mark.parametrize("breaks", FRAME_HOOKS + INPUT_HOOKS)
def test_the_frames_after_an_error_are_whole(driver, breaks):
    driver.tree.input_map.add_action("jump")
    driver.tree.input_map.action_add_event("jump", "space")
    broken, sound = (driver.tree.root.add_child(family(each)) for each in (breaks, None))
    with pytest.raises(KeyError):
        driver.press("space")
    driver.release("space")
    assert not driver.input.is_action_pressed("jump") and not driver.tree.is_running_game_code
    for log in logs(driver.tree.root.walk()[1:]):
        log.clear()
    driver.press("space")
    assert logs(broken.walk()) == logs(sound.walk()) and sorted(sound.log) == sorted(FRAME_HOOKS + INPUT_HOOKS)
    assert driver.input.is_action_just_pressed("jump") or driver.input.is_action_pressed("jump")


def test_later_listeners_still_hear_and_their_errors_are_noted():
    signal, heard = fw.Signal(), []
    for listener in fail, lambda: 1 / 0, lambda: heard.append(1):
        signal.connect(listener)
    with pytest.raises(KeyError) as raised:
        signal.emit()
    assert heard == [1] and "ZeroDivisionError" in raised.value.__notes__[0]


def test_endless_recursion_ends_at_once(tree):
    class Hydra(fw.Node):
        def _ready(self):
            pair = fw.Node()
            pair.add_child(Hydra())
            pair.add_child(Hydra())
            self.add_child(pair)

    signal = fw.Signal()
    signal.connect(lambda: signal.emit())
    signal.connect(lambda: signal.emit())
    for start in signal.emit, lambda: tree.root.add_child(Hydra()):
        with pytest.raises(RecursionError):
            start()


def with_timer(node, callback):
    node.get_tree().create_timer(0.1).timeout.connect(callback)


def with_timer_node(node, callback):
    node.add_child(fw.Timer(wait_time=0.1, one_shot=True, autostart=True)).timeout.connect(callback)


def with_tween_signal(name):
    def start(node, callback):
        tween = node.create_tween().set_loops(2 if name == "loop_finished" else 1)
        step = tween.tween_interval(0.1)
        (step.finished if name == "step" else getattr(tween, name)).connect(callback)
        return tween

    return start


def with_tween_callback(node, callback):
    tween = node.create_tween()
    tween.tween_callback(callback).set_delay(0.1)
    return tween


def with_tween_method(node, callback):
    tween = node.create_tween()
    tween.tween_method(lambda value: value == 1 and callback(), 0.0, 1.0, 0.1)
    return tween


def with_coroutine(node, callback):
    async def later():
        await node.get_tree().create_timer(0.1)
        callback()

    node.start_coroutine(later())


def with_held_coroutine(node, callback):
    async def later():
        await gate
        callback()

    gate = fw.Signal()
    node.start_coroutine(later())
    node.get_tree().paused = True
    gate.emit()
    node.get_tree().paused = False


def with_freed_coroutine(node, callback):
    async def forever():
        try:
            await fw.Signal()
        finally:
            callback()

    child = node.add_child(fw.Node())
    child.start_coroutine(forever())
    child.queue_free()


def with_animation(node, callback):
    node.cue = callback
    player = node.add_child(fw.AnimationPlayer(animations={"cue": fw.Animation(calls={".": {0.1: "cue"}})}))
    player.play("cue")


LATER = {
    "timer": with_timer,
    "Timer": with_timer_node,
    "deferred call": lambda node, callback: node.call_deferred(callback),
    "tween callback": with_tween_callback,
    "tween method": with_tween_method,
    **{name: with_tween_signal(name) for name in ("step", "step_finished", "loop_finished", "finished")},
    "coroutine": with_coroutine,
    "held coroutine": with_held_coroutine,
    "freed coroutine": with_freed_coroutine,
    "animation": with_animation,
}


@pytest.mark.parametrize("start", LATER.values(), ids=LATER)
def test_a_callback_raises_once_and_those_due_with_it_still_come(tree, start):
    heard, errors = [], 0
    callbacks = [lambda *_: heard.append("before"), fail, lambda *_: heard.append("after")]
    tweens = [start(tree.root.add_child(fw.Node()), each) for each in callbacks]
    for _ in range(30):
        try:
            tree.step()
        except KeyError:
            errors += 1
    assert (errors, heard) == (1, ["before", "after"])
    assert not any(each and each.is_valid() for each in tweens)


def test_a_queued_animation_plays_after_a_listener_has_raised(driver):
    player = driver.tree.root.add_child(fw.AnimationPlayer(animations={name: fw.Animation() for name in "ab"}))
    player.animation_finished.connect(fail, one_shot=True)
    player.queue("a")
    player.queue("b")
    with pytest.raises(KeyError):
        driver.wait(2)
    assert player.current_animation == "b"


@pytest.mark.parametrize("in_frame", [False, True])
@pytest.mark.parametrize(
    "hook", ["_enter_tree", "_ready", "_exit_tree", "tree_exiting", "tree_exited", "scene_changed"]
)
def test_a_scene_change_during_another_leaves_one_scene(tree, hook, in_frame):
    requests = [fw.Node(name="Win")]

    def change(*_):
        while requests:
            tree.change_scene_to_node(requests.pop())

    level = type("Level", (fw.Node,), {hook: change} if hook.startswith("_") else {})()
    if not hook.startswith("_"):
        getattr(tree if hook == "scene_changed" else level, hook).connect(change)
    counts = []
    tree.node_added.connect(lambda _: counts.append(tree.root.get_child_count()))
    for scene in level, fw.Node(name="Menu"):
        tree.root.call_deferred(tree.change_scene_to_node, scene) if in_frame else tree.change_scene_to_node(scene)
        tree.step()
    tree.step()
    assert not requests and max(counts) == 1 and tree.root.get_children() == [tree.current_scene]
    assert tree.current_scene.name == ("Win" if "exit" in hook else "Menu")


def test_a_scene_change_from_a_dying_coroutine_leaves_one_scene(tree):
    class Level(fw.Node):
        async def _ready(self):
            try:
                await fw.Signal()
            finally:
                tree.change_scene_to_node(fw.Node(name="Win"))

    tree.change_scene_to_node(Level())
    tree.change_scene_to_node(fw.Node(name="Menu"))
    tree.step()
    assert [each.name for each in tree.root.get_children()] == ["Win"]


def playing(node):
    player = node.add_child(fw.AnimationPlayer(animations={"a": fw.Animation()}))
    player.play("a")
    return player


SETTERS = {
    "create_timer": lambda node, value: node.get_tree().create_timer(value),
    "time_scale": lambda node, value: setattr(node.get_tree(), "time_scale", value),
    "ticks_per_second": lambda node, value: setattr(node.get_tree(), "ticks_per_second", value),
    "step": lambda node, value: node.get_tree().step(value),
    "nudge_ticks": lambda node, value: node.get_tree().nudge_ticks(value),
    "wait_time": lambda node, value: fw.Timer(wait_time=value),
    "start": lambda node, value: fw.Timer().start(value),
    "time_left": lambda node, value: fw.Timer(time_left=value),
    "process_priority": lambda node, value: node.set("process_priority", value),
    "process_physics_priority": lambda node, value: node.set("process_physics_priority", value),
    "set_speed_scale": lambda node, value: node.create_tween().set_speed_scale(value),
    "set_loops": lambda node, value: node.create_tween().set_loops(value),
    "custom_step": lambda node, value: node.create_tween().custom_step(value),
    "set_delay": lambda node, value: node.create_tween().tween_interval(1).set_delay(value),
    "speed_scale": lambda node, value: fw.AnimationPlayer(speed_scale=value),
    "custom_speed": lambda node, value: playing(node).play("a", custom_speed=value),
    "seek": lambda node, value: playing(node).seek(value),
    "advance": lambda node, value: playing(node).advance(value),
    "scale": lambda node, value: node.set("scale", (1, value)),
    "global_scale": lambda node, value: node.set("global_scale", (value, 1)),
    "apply_scale": lambda node, value: node.apply_scale((value, 1)),
    "rotation": lambda node, value: node.set("rotation", value),
    "transform": lambda node, value: node.set("transform", fw.Transform2D((value, 0), (0, 1), (5, 5))),
    "scroll_scale": lambda node, value: fw.Parallax2D(scroll_scale=(value, 1)),
    "viewport size": lambda node, value: fw.SubViewport(size=(value, 1)),
    "volume_db": lambda node, value: fw.AudioStreamPlayer(volume_db=value),
    "volume_linear": lambda node, value: fw.AudioStreamPlayer(volume_linear=value),
    "pitch_scale": lambda node, value: fw.AudioStreamPlayer(pitch_scale=value),
    "play": lambda node, value: node.add_child(fw.AudioStreamPlayer()).play(value),
    "bus volume": lambda node, value: node.get_tree().service(fw.AudioServer).set_bus_volume_db(0, value),
}


@pytest.mark.parametrize("setter", SETTERS.values(), ids=SETTERS)
def test_nan_is_refused_where_it_is_set(driver, setter):
    node, heard = driver.tree.root.add_child(fw.Node2D()), []
    driver.tree.create_timer(0.1).timeout.connect(lambda: heard.append(1))
    with pytest.raises(ValueError, match="nan"):
        setter(node, nan)
    driver.wait(0.1)
    assert heard and node.transform == fw.Transform2D.IDENTITY


def test_a_timer_may_wait_for_ever(driver):
    timer = driver.tree.create_timer(inf)
    driver.wait(1)
    assert timer.time_left == inf


@pytest.mark.parametrize(("progress", "kept"), [(-5, 0), (1e30, 1)])
def test_a_frames_progress_stays_in_its_range(progress, kept):
    assert fw.AnimatedSprite2D(frame_progress=progress).frame_progress == kept
