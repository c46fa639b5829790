name: Ricochet
main_scene: arena_game:Arena
autoloads: {Hud: "arena_hud:Hud"}
window: {size: [1040, 640], background: "#0b0e1a"}
input:
  actions:
    move_left: [a, pad/left_stick_left, pad/dpad_left]
    move_right: [d, pad/left_stick_right, pad/dpad_right]
    move_up: [w, pad/left_stick_up, pad/dpad_up]
    move_down: [s, pad/left_stick_down, pad/dpad_down]
    aim_left: [left, pad/right_stick_left]
    aim_right: [right, pad/right_stick_right]
    aim_up: [up, pad/right_stick_up]
    aim_down: [down, pad/right_stick_down]
    fire: [mouse/left, pad/right_trigger]
    dash: [space, mouse/right, pad/a, pad/left_trigger]
    chat: [enter]
    menu: [escape, pad/start]
