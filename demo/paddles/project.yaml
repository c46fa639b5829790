name: Swerve
main_scene: paddles_game:Swerve
window: {size: [960, 540], background: "#0d1026"}

input:
  actions:
    move_up: [pad/left_stick_up, pad/dpad_up]
    move_down: [pad/left_stick_down, pad/dpad_down]
    join: [pad/a, pad/dpad_up, pad/dpad_down]
    pause: [escape, pad/start]
  players:
    1: {actions: {move_up: w, move_down: s, join: [w, s]}}
    2: {actions: {move_up: up, move_down: down, join: [up, down]}}
