name: My Game
main_scene: title.yaml
translations: translations.csv  # `framework extract --update` adds new text to it

window:
  size: [960, 540]
  background: "#141a33"

# Save this file while the game runs, and the new bindings apply at once.
input:
  actions:
    move_left: [a, left, pad/left_stick_left, pad/dpad_left]
    move_right: [d, right, pad/left_stick_right, pad/dpad_right]
    move_up: [w, up, pad/left_stick_up, pad/dpad_up]
    move_down: [s, down, pad/left_stick_down, pad/dpad_down]
    dash: [space, pad/a]
    quit: [escape, pad/start]
  axes:
    move: {left: move_left, right: move_right, up: move_up, down: move_down}
