"""Older spellings, tracks that cannot be played, and mistakes, in Godot's files."""

import pytest

import framework as fw

ACTOR = """
    import enum
    import framework as fw

    class Actor(fw.Sprite2D):
        class Mood(enum.IntEnum):
            CALM = 0
            CROSS = 1

        mood = Mood.CALM
        _secret = 0
        from_ = 0
        poked = fw.Signal[int]()

        def fail(self):
            raise KeyError("the game's own")

        def _hidden(self):
            self._secret = 1
    """


def value(path, *values, update=1):
    times = ", ".join(str(index / 10) for index in range(len(values)))
    return (
        "value",
        path,
        f'{{"times": PackedFloat32Array({times}), "update": {update}, "values": [{", ".join(values)}]}}',
    )


def call(method, arguments=""):
    return (
        "method",
        ".",
        f'{{"times": PackedFloat32Array(0), "values": [{{"method": &"{method}", "args": [{arguments}]}}]}}',
    )


def scene(*tracks, player='autoplay = "go"', more=""):
    rows = (
        f'tracks/{index}/type = "{kind}"\ntracks/{index}/path = NodePath("{path}")\ntracks/{index}/keys = {keys}\n'
        for index, (kind, path, keys) in enumerate(tracks)
    )
    return (
        '[ext_resource type="Script" path="res://actor.gd" id="1"]\n'
        f'[sub_resource type="Animation" id="a"]\n{"".join(rows)}'
        '[sub_resource type="AnimationLibrary" id="l"]\n_data = {"go": SubResource("a"), "idle": SubResource("a")}\n'
        f'{more}[node name="Actor" type="Sprite2D"]\nscript = ExtResource("1")\n'
        '[node name="Sound" type="AudioStreamPlayer" parent="."]\n'
        f'[node name="Player" type="AnimationPlayer" parent="."]\n{player}\nlibraries = {{"": SubResource("l")}}\n'
    )


@pytest.fixture
def play(folder, tree):
    folder.write("actor.py", ACTOR)

    def play(text):
        actor = tree.root.add_child(folder.build(text))
        for _ in range(3):
            tree.step(0.1)
        return actor

    return play


def test_the_spellings_of_4_0(play):
    old = 'playback_process_mode = 0\nplayback_active = false\nmethod_call_mode = 1\nnext/go = &"idle"\n'
    player = play(scene(player=old + 'current_animation = "go"\nblend_times = [&"go", &"idle", 0.25]')).get_node(
        "Player"
    )
    assert (player.callback_mode_process.name, player.callback_mode_method.name) == ("PHYSICS", "IMMEDIATE")
    assert (player.active, player.current_animation, player.current_animation_length) == (False, "go", 1)
    assert (player.animation_get_next("go"), player.get_blend_time("go", "idle")) == ("idle", 0.25)


def test_values_are_fitted_to_their_properties(play):
    tracks = value(".:mood", "0", "1"), value(".:z_index", "2.0"), value(":position", "Vector2i(1, 2)")
    actor = play(
        scene(*tracks, value(".:modulate:a", "1", "0", update=0), value(".:visible", "true", "false", update=0))
    )
    assert (actor.mood.name, actor.z_index, actor.position) == ("CROSS", 2, (1, 2))
    assert (actor.modulate.a, actor.visible) == (0, False)


def test_a_track_can_steer_a_player_or_a_tree(play):
    space = '[sub_resource type="AnimationNodeBlendSpace1D" id="s"]\n'
    tracks = value("Tree:parameters/blend_position", "0.5"), value("Player:current_animation", '"go"', '"[stop]"')
    actor = play(
        scene(*tracks, more=space) + '[node name="Tree" type="AnimationTree" parent="."]\ntree_root = SubResource("s")'
    )
    assert actor.get_node("Tree")["parameters/blend_position"] == 0.5 and not actor.get_node("Player").is_playing()


def test_a_track_finds_a_games_private_method_and_renamed_property(play):
    actor = play(scene(call("_hidden"), value(".:from", "4")))
    assert (actor._secret, actor.from_) == (1, 4)


def test_godots_own_ways_to_set_and_emit(play, folder, tree):
    calls = call("set_deferred", '"z_index", 3'), call("set_flip_h", "true"), call("call_deferred", '"hide"')
    actor, pokes = folder.build(scene(*calls, call("emit_signal", '"poked", 7'))), []
    actor.poked.connect(pokes.append)
    tree.root.add_child(actor)
    tree.step()
    assert (actor.z_index, actor.flip_h, actor.visible, pokes) == (3, True, False, [7])


@pytest.mark.parametrize(
    ("track", "named"),
    [
        (value("Gone:position", "Vector2(1, 1)"), "Gone:position"),
        (value(".:health", "1"), ".:health"),
        (value(".:material:shader_parameter/glow", "1.0"), "shader_parameter/glow"),
        (value("Sound:pitch_scale", "1.0", "-1.0"), "Sound:pitch_scale"),
        (value(".:scale", '"big"'), ".:scale"),
        (value(".:skew", "null"), ".:skew"),
        (value(".:scale", "Vector2(1, 1)", "3.0", update=0), ".:scale"),
        (value(".:_secret", "1"), "is private"),
        (value(".:_fw:name", '"x"'), "is private"),
        (value(".:position.__class__", "1"), "position.__class__"),
        (value(".:hide", "1"), ".:hide"),
        (value(".:texture", '"project.yaml"'), ".:texture"),
        (value("Sound:stream", '"project.yaml"'), "Sound:stream"),
        (call("jump"), '"jump"'),
        (call("hide", "1, 2"), "the track"),
        (call("_fw_changed"), "is private"),
        (call("__init__"), "is private"),
        (call("set", '"_secret", 1'), "is private"),
        (call("call_deferred", '"set", "_secret", 1'), "is private"),
        (call("set_deferred", '"texture", "project.yaml"'), '"set_deferred"'),
        (call("set_texture", '"project.yaml"'), '"set_texture"'),
        (call("rpc", '"_hidden"'), '"rpc"'),
        (("position_3d", ".", "PackedFloat32Array(0, 1, 0, 0, 0)"), "Node3D"),
        (("audio", ".", '{"times": PackedFloat32Array(), "clips": []}'), "audio player"),
        (("blend_shape", "Face:smile", "PackedFloat32Array(0, 1, 1)"), "blend_shape"),
    ],
)
def test_a_track_that_cannot_be_played_is_named_once_and_skipped(play, caplog, track, named):
    actor = play(scene(track, value(".:rotation", "1.0")))
    actor.get_node("Player").play("idle", 0.1)
    actor.get_tree().step(0.5)
    assert (actor.rotation, actor._secret, actor.texture, actor.get_node("Sound").stream) == (1, 0, None, None)
    (message,) = caplog.messages
    assert message.startswith("scene.tscn:") and named in message


def test_an_error_in_the_games_own_method_is_still_raised(play):
    with pytest.raises(KeyError, match="the game's own"):
        play(scene(call("fail")))


def test_a_node_that_comes_later_is_found_at_the_next_play(play):
    actor = play(scene(value("Hat:z_index", "4")))
    hat = actor.add_child(fw.Node2D(name="Hat"))
    actor.get_node("Player").play("idle")
    actor.get_tree().step()
    assert hat.z_index == 4


def test_names_of_animations_that_are_gone_stop_nothing(play, caplog):
    sprite = '[node name="Eye" type="AnimatedSprite2D" parent="."]\nsprite_frames = SubResource("f")\n'
    frames = '[sub_resource type="SpriteFrames" id="f"]\nanimations = [{"name": &"open", "frames": []}]\n'
    actor = play(scene(player='autoplay = "gone"', more=frames) + sprite + 'animation = &"shut"\nautoplay = "shut"')
    assert actor.get_node("Eye").animation == "open" and len(caplog.messages) == 3


def machine(expression="", animation="go", parameters=""):
    return scene(
        value(".:rotation", "1.0"),
        player="",
        more=f'[sub_resource type="AnimationNodeAnimation" id="c"]\nanimation = &"{animation}"\n'
        f'[sub_resource type="AnimationNodeStateMachineTransition" id="t"]\nadvance_mode = 2\n'
        f'advance_expression = "{expression}"\n[sub_resource type="AnimationNodeStateMachine" id="m"]\n'
        'states/go/node = SubResource("c")\ntransitions = ["Start", "go", SubResource("t")]\n'
        '[sub_resource type="AnimationNodeStateMachinePlayback" id="p"]\n',
    ) + (
        '[node name="Tree" type="AnimationTree" parent="."]\ntree_root = SubResource("m")\nprocess_callback = 1\n'
        'anim_player = NodePath("../Player")\nadvance_expression_base_node = NodePath("..")\nactive = true\n'
        f'parameters/playback = SubResource("p")\nparameters/go/current_length = 1.0\n{parameters}'
    )


def test_a_tree_as_older_versions_saved_it(play, caplog):
    assert play(machine("mood == Mood.CALM")).rotation == 1 and caplog.messages == []


@pytest.mark.parametrize("expression", ["fail()", "_secret == 0", "health > 0", "1 +", "Input.is_anything_pressed()"])
def test_an_expression_that_cannot_be_read_is_named_once_and_never_true(play, caplog, expression):
    assert play(machine(expression)).get_node("Tree")["parameters/playback"].get_current_node() == "Start"
    assert [expression in each for each in caplog.messages] == [True]


@pytest.mark.parametrize("mistake", [{"animation": "gone"}, {"parameters": "parameters/gone/scale = 1.0"}])
def test_a_tree_that_names_what_is_gone_stops_nothing(play, caplog, mistake):
    assert play(machine(**mistake)).get_node("Tree")["parameters/playback"].get_current_node() == "go"
    assert ["gone" in each for each in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("track", "cause"),
    [
        (("value", ".:skew", '{"times": PackedFloat32Array(0, 1), "values": [1]}'), "2 times, 1 values"),
        (("value", ".:skew", '{"times": PackedFloat32Array(nan), "values": [1]}'), "must be finite"),
        (("value", ".:skew", '{"values": [1]}'), '"times" is missing'),
        (("value", ".:skew", "3"), "it takes dict"),
        (("method", ".", '{"times": PackedFloat32Array(0), "values": [1]}'), "the name of a method"),
        (("scale_3d", ".", "PackedFloat32Array(0, 1, 0)"), "5 items"),
        (("audio", ".", '{"times": PackedFloat32Array(0), "clips": [{"stream": "a.wav"}]}'), "it takes AudioStream"),
    ],
)
def test_broken_keys_are_a_mistake_at_their_line(play, track, cause):
    with pytest.raises(fw.ProjectError, match=f"^scene.tscn:6: .*{cause}"):
        play(scene(track))


def test_a_tree_that_doubles_at_every_level_is_refused_quickly(folder):
    spaces = "".join(
        f'[sub_resource type="AnimationNodeBlendSpace1D" id="{level + 1}"]\n'
        f'blend_point_0/node = SubResource("{level}")\nblend_point_1/node = SubResource("{level}")\n'
        for level in range(40)
    )
    first, node = '[sub_resource type="AnimationNodeAnimation" id="0"]\n', '[node name="T" type="AnimationTree"]\n'
    with pytest.raises(fw.ProjectError, match="the limit is 2,000 nodes"):
        folder.build(first + spaces + node + 'tree_root = SubResource("40")')
