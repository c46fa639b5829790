"""What Godot's traces do not show of an `AnimationTree`: building, editing, mistakes and lifetimes."""

import gc
import pickle
import weakref

import pytest

import framework as fw
from framework import AnimationNodeStateMachine as Machine
from framework import AnimationNodeStateMachineTransition as Way
from framework.cli import main
from tests.support.ui import heard

PLACES = {"a": (8, 0), "b": (0, 8), "c": (-8, 0)}
POSES = {name: fw.Animation(tracks={":position": {0: place}}) for name, place in PLACES.items()}
AUTO = fw.AdvanceMode.AUTO


@pytest.fixture
def animate(tree):
    def animate(root, node=None, **properties):
        node = tree.root.add_child(node or fw.Node2D())
        return node.add_child(fw.AnimationTree(animations=POSES, tree_root=root, **properties))

    return animate


def place(animator, seconds=0.0):
    animator.get_tree().step(seconds)
    return pytest.approx(tuple(animator.get_parent().position), abs=1e-3)


def chain(**way):
    ways = {"Start": {"a": Way(advance_mode=AUTO)}, "a": {"b": Way(**way)}, "b": {"c": Way(**way)}}
    return Machine(transitions=ways, states={name: name for name in "abc"})


def test_a_playback_tells_where_it_has_got_to(animate):
    animator = animate(chain(xfade_time=1))
    playback = animator["parameters/playback"]
    assert not playback.is_playing() and place(animator) == PLACES["a"]
    playback.travel("c")
    place(animator)
    assert place(animator, 0.25) == (6, 2) and playback.is_playing()
    assert (playback.get_fading_from_node(), playback.get_current_node(), playback.get_travel_path()) == (
        "a",
        "b",
        ["c"],
    )
    place(animator, 0.5)
    assert (playback.get_current_play_position(), playback.get_current_length()) == (0.5, 1)
    assert animator.get("parameters/b/current_position") == 0.5
    playback.stop()
    assert (place(animator), place(animator, 1)) == ((0, 0), (0, 0)) and not playback.is_playing()
    playback.start("c")
    assert place(animator) == PLACES["c"]


def test_a_group_is_travelled_through(animate):
    ways = {"Start": {"b": Way()}, "b": {"End": Way()}}
    group = Machine(states={"b": "b"}, transitions=ways, state_machine_type=fw.StateMachineType.GROUPED)
    machine = chain(switch_mode=fw.SwitchMode.AT_END)
    machine.add_node("b", group)
    animator = animate(machine)
    entered = heard(animator["parameters/playback"].state_started)
    animator["parameters/playback"].travel("c")
    place(animator), place(animator, 1)
    assert place(animator) == PLACES["b"]
    assert [animator[f"parameters/{each}playback"].get_current_node() for each in ("", "b/")] == ["b", "b"]
    place(animator, 1)
    assert place(animator) == PLACES["c"] and entered == ["Start", "a", "b/b", "c"]


def test_an_edit_reaches_every_tree_and_keeps_its_state(animate):
    machine = chain()
    first, second = animate(machine), animate(machine)
    (playback := first["parameters/playback"]).start("b")
    place(first)
    machine.get_node("b").animation = "c"
    assert (place(first), place(second)) == (PLACES["c"], PLACES["a"])
    machine.remove_node("b")
    assert place(first) == PLACES["a"] and first["parameters/playback"] is playback
    assert (machine.get_node_list(), machine.get_transition_count()) == (["End", "Start", "a", "c"], 1)


def test_a_machine_can_be_read_and_edited():
    machine = chain()
    machine.remove_transition("Start", "a")
    machine.set_node_position("a", (3, 4))
    assert (machine.get_transition_from(0), machine.get_transition_to(0), machine.get_transition(0).priority) == (
        "a",
        "b",
        1,
    )
    assert (
        machine.has_node("End")
        and not machine.has_transition("Start", "a")
        and machine.get_node_position("a") == (3, 4)
    )
    copy = machine.duplicate(deep=True)
    changes = heard(copy.changed)
    machine.get_node("a").animation = copy.get_node("b").animation = "c"
    assert (copy.get_node("a").animation, len(changes)) == ("a", 1)


def test_a_blend_tree_can_be_read_and_edited(animate):
    mix = fw.AnimationNodeBlend2(filter_enabled=True)
    blends = fw.AnimationNodeBlendTree(
        connections={"output": "mix", "mix": ["a", "b"]}, nodes={"mix": mix, "a": "a", "b": "b"}
    )
    animator = animate(blends, parameters={"mix/blend_amount": 0.5})
    assert place(animator) == PLACES["a"] and (mix.get_input_name(1), mix.find_input("blend")) == ("blend", 1)
    mix.set_filter_path(":position", True)
    assert place(animator) == (4, 4) and mix.is_path_filtered(".:position") and mix.get_input_count() == 2
    blends.disconnect_node("mix", 1)
    assert blends.connections == {"output": ["mix"], "mix": ["a", ""]}
    with pytest.raises(fw.UnknownNameError, match='nothing is connected to input 1 of "mix"'):
        place(animator)


def test_a_transition_node_can_be_read_and_edited(animate):
    pick = fw.AnimationNodeTransition(inputs=["one"])
    pick.add_input("other")
    pick.set_input_name(1, "two")
    pick.set_input_as_auto_advance(0, True)
    assert pick.is_input_set_as_auto_advance(0) and pick.is_input_reset(1)
    nodes = {"pick": pick, "a": "a", "b": "b"}
    animator = animate(fw.AnimationNodeBlendTree(nodes=nodes, connections={"output": "pick", "pick": ["a", "b"]}))
    assert [place(animator, 1) for _ in range(3)] == [PLACES["a"], PLACES["a"], PLACES["b"]]
    assert animator["parameters/pick/current_state"] == "two"
    with pytest.raises(fw.UnknownNameError, match='did you mean "two"'):
        animator["parameters/pick/transition_request"] = "twoo"


def test_a_blend_space_can_be_read_and_edited(animate):
    space = fw.AnimationNodeBlendSpace2D(points=[((1, 0), "a"), ((-1, 0), "c")])
    animator = animate(space, parameters={"blend_position": (0.5, 0.5)})
    assert place(animator) == (4, 0) and space.get_triangle_count() == 0  # two points make a line
    space.add_blend_point("a", (0, 2), at_index=0)
    space.set_blend_point_position(0, (0, 1))
    space.set_blend_point_node(0, "b")
    assert place(animator) == (4, 4) and space.triangles == ((0, 1, 2),)
    assert (space.get_blend_point_position(0), space.get_blend_point_node(0).animation) == ((0, 1), "b")
    space.auto_triangles = False
    space.add_triangle(2, 1, 0)
    space.remove_blend_point(1)
    assert (space.get_blend_point_count(), space.triangles) == (2, ())


def test_a_parameter_can_be_tweened_or_deferred(animate):
    animator = animate(fw.AnimationNodeBlendSpace1D(points=[(0, "a"), (1, "b")]))
    animator.create_tween().tween_property(animator, "parameters/blend_position", 1, 1)
    place(animator, 0.5)
    assert place(animator) == (4, 4)
    place(animator, 1)
    animator.set_deferred("parameters/blend_position", 0)
    place(animator)
    assert place(animator) == PLACES["a"]


def test_a_random_restart_follows_the_trees_seed(tree, animate):
    shot = fw.AnimationNodeOneShot(autorestart=True, autorestart_delay=0, autorestart_random_delay=2)
    nodes, runs = {"shot": shot, "a": "a", "b": "b"}, []
    for seed in 1, 1, 2:
        tree.random.seed(seed)
        animator = animate(fw.AnimationNodeBlendTree(nodes=nodes, connections={"output": "shot", "shot": ["a", "b"]}))
        animator["parameters/shot/request"] = fw.OneShotRequest.FIRE
        runs.append([place(animator, 0.25) == PLACES["b"] for _ in range(40)])
        animator.free()
    assert runs[0] == runs[1] != runs[2]


def test_a_fade_follows_its_curve(animate):
    animator = animate(chain(xfade_time=1, xfade_curve=fw.Curve({0: 0, 0.25: 1, 1: 1})))
    animator["parameters/playback"].travel("b")
    place(animator), place(animator)
    assert place(animator, 0.25) == PLACES["b"]


class Hero(fw.CharacterBody2D):
    title = "a && b"

    def is_on_wall(self):
        raise SystemExit("game code ran")


@pytest.mark.parametrize(
    ("expression", "holds"),
    [
        ("velocity.x < -2 and not is_on_floor()", True),
        ("velocity != Vector2.ZERO && velocity.length() == 5", True),
        ("abs(velocity.x) > 3 || !visible || is_on_wall()", False),
        ('title == &"a && b"\n and self.owner == null', True),
        ("get_parent().name != 'root' or velocity == Vector2(-3, 4) == false", None),
        ("false or (true and velocity == Vector2(-3, 4))", True),
        *[
            (each, None)
            for each in ("free()", "_fw", "velocity.__class__", "[1]", "2 ** 9", "a = 1", "(" * 400, "x" * 501)
        ],
    ],
)
def test_expressions_only_read_and_compare(animate, expression, holds):
    if holds is None:
        with pytest.raises(ValueError, match="advance_expression cannot be"):
            Way(advance_expression=expression)
        return
    machine = Machine(
        states={"a": "a"}, transitions={"Start": {"a": Way(advance_mode=AUTO, advance_expression=expression)}}
    )
    assert place(animate(machine, Hero(velocity=(-3, 4)), advance_expression_base_node="..")) == (8 * holds, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda tree: tree["parameters/playbak"], 'did you mean "parameters/playback"'),
        (lambda tree: tree.set("parameters/playback", None), "can only be read"),
        (lambda tree: tree.set("actve", False), 'did you mean "active"'),
        (lambda tree: tree["parameters/playback"].travel("Strat"), 'did you mean "Start"'),
        (lambda tree: tree.tree_root.add_node("d", tree.tree_root), "inside itself"),
        (lambda tree: tree.tree_root.add_node("End", "a"), "another name"),
        (lambda tree: tree.tree_root.add_node("d/e", "a"), 'no "/"'),
        (lambda tree: tree.tree_root.add_node("d", fw.AnimationNodeAdd2()), "AnimationRootNode"),
        (lambda tree: tree.tree_root.add_transition("a", "Start", Way()), "no transition can lead"),
        (lambda tree: tree.advance(float("nan")), "finite"),
        (lambda tree: Way(xfade_time=float("nan")), "xfade_time"),
        (lambda tree: fw.AnimationNodeBlendTree(nodes={"a": "a"}, connections={"a": "a"}), "has no input 0"),
        (
            lambda tree: fw.AnimationTree(
                tree_root=fw.AnimationNodeBlendSpace1D(), parameters={"blend_position": float("nan")}
            ),
            "finite",
        ),
    ],
)
def test_mistakes_are_refused_and_change_nothing(animate, mistake, message):
    animator = animate(chain())
    with pytest.raises((AttributeError, TypeError, ValueError), match=message):
        mistake(animator)
    assert place(animator) == PLACES["a"]


@pytest.mark.parametrize(
    ("root", "message"),
    [("aa", 'did you mean "a"'), (chain(advance_mode=AUTO, advance_expression="actve"), 'did you mean "active"')],
)
def test_a_wrong_name_is_raised_when_it_plays(animate, root, message):
    with pytest.raises((AttributeError, fw.UnknownNameError), match=message):
        place(animate(root))


def test_check_finds_an_animation_that_a_state_lacks(tmp_path, capsys):
    (tmp_path / "project.yaml").write_text("name: Trial\nmain_scene: scene.yaml")
    (tmp_path / "scene.yaml").write_text(SCENE.replace("idle: a", "idle: aa"))
    assert main(["check", str(tmp_path)]) == 2
    assert 'unknown animation "aa"' in "".join(capsys.readouterr())


def test_it_follows_the_animations_of_a_player(tree):
    node = tree.root.add_child(fw.Node2D())
    player = node.add_child(fw.AnimationPlayer(name="Player", animations=POSES))
    animator = node.add_child(fw.AnimationTree(anim_player="../Player", tree_root="a"))
    assert place(animator) == PLACES["a"] and animator.get_animation_list() == ["a", "b", "c"]
    player.animations = {"a": POSES["b"]}
    assert place(animator) == PLACES["b"]
    animator.active, node.position = False, (1, 1)
    assert place(animator) == (1, 1)


def test_it_goes_on_after_a_listener_has_raised(animate):
    animator = animate(chain(advance_mode=AUTO, switch_mode=fw.SwitchMode.AT_END))
    animator.animation_finished.connect(lambda name: 1 / 0, one_shot=True)
    place(animator)
    with pytest.raises(ZeroDivisionError):
        place(animator, 1)
    assert place(animator) == PLACES["b"]


@pytest.mark.parametrize("call", ["free", ("advance", 0), ("set", "tree_root", None)])
def test_its_own_calls_may_do_anything_to_it(tree, animate, call):
    animator = animate("end", name="Tree")
    node = animator.get_parent()
    animator.add_animation("end", fw.Animation(calls={"Tree": {0.5: call}}, tracks={":rotation": {0: 0, 1: 1}}))
    for seconds in 0, 0.5, 0:
        tree.step(seconds)
    assert node.rotation == 0.5


@pytest.mark.parametrize("copy", [fw.Node.duplicate, lambda node: pickle.loads(pickle.dumps(node))])
def test_a_copy_has_parameters_of_its_own(tree, animate, copy):
    animator = animate(fw.AnimationNodeBlendSpace1D(points=[(0, "a"), (1, "b")]), parameters={"blend_position": 0.5})
    place(animator)
    twin = tree.root.add_child(copy(animator.get_parent())).get_child(0)
    animator["parameters/blend_position"] = 1
    assert (place(animator), place(twin)) == (PLACES["b"], (4, 4))


def test_a_freed_tree_leaves_no_cycle(animate):
    for _ in range(2):  # the first makes the classes of freed nodes
        animator = animate(chain(advance_mode=AUTO, xfade_time=1))
        node = animator.get_parent()
        node.playback = animator["parameters/playback"]
        node.playback.state_started.connect(node.add_to_group)
        animator.get_tree().step()
        references = [weakref.ref(each) for each in (node, animator, node.playback)]
        gc.collect()
        node.free()
        del node, animator
        assert not any(each() for each in references) and gc.collect() == 0


def test_yaml_can_hold_a_tree(tmp_path, tree):
    (tmp_path / "project.yaml").write_text("name: Trial")
    (tmp_path / "scene.yaml").write_text(SCENE)
    animator = tree.root.add_child(fw.load_scene(tmp_path / "scene.yaml").instantiate()).get_child(0)
    assert place(animator) == (4, 4)


SCENE = """
type: Node2D
children:
  Tree:
    type: AnimationTree
    animations:
      a: {tracks: {":position": {0: [8, 0]}}}
      b: {tracks: {":position": {0: [0, 8]}}}
    tree_root:
      type: AnimationNodeStateMachine
      states:
        idle: a
        move:
          type: AnimationNodeBlendTree
          nodes:
            space: {type: AnimationNodeBlendSpace2D, points: [[[1, 0], a], [[0, 1], b]]}
            pace: AnimationNodeTimeScale
          connections: {output: pace, pace: [space]}
      transitions:
        Start: {idle: {advance_mode: auto}}
        idle: {move: {advance_mode: auto, advance_condition: moving, xfade_curve: [0, 1]}}
    parameters: {conditions/moving: true, move/space/blend_position: [0.5, 0.5]}
"""
