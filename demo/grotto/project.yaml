name: Grotto
main_scene: grotto.tscn

window:
  size: [480, 272]
  window_size: [960, 544]
  background: "#14122b"
  pixel_art: true

input:
  actions:
    move_left: [a, left, pad/left_stick_left, pad/dpad_left]
    move_right: [d, right, pad/left_stick_right, pad/dpad_right]
    jump: [space, w, up, pad/a]
    restart: [r, pad/start]
