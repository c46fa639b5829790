name: Last Light
main_scene: title.yaml
autoloads:
  Scores: dodge_screens:Scores
  Music: dodge_sounds:Music
window: {size: [960, 540], background: "#0b1424"}
physics: {gravity: 0}
audio:
  buses:
    Music: {volume_db: -8}

input:
  actions:
    move_left: [a, left, pad/left_stick_left, pad/dpad_left]
    move_right: [d, right, pad/left_stick_right, pad/dpad_right]
    move_up: [w, up, pad/left_stick_up, pad/dpad_up]
    move_down: [s, down, pad/left_stick_down, pad/dpad_down]
    flare: [space, pad/a]
    give_up: [escape, pad/start]
  axes:
    move: {left: move_left, right: move_right, up: move_up, down: move_down}
