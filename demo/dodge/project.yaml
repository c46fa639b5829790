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
    move_left: [a, left]
    move_right: [d, right]
    move_up: [w, up]
    move_down: [s, down]
    flare: [space, pad/a]
    give_up: [escape, pad/start]
  axes:
    move: {left: move_left, right: move_right, up: move_up, down: move_down, bindings: [pad/left_stick, pad/dpad]}
