name: Round the loop
main_scene: level.tscn
autoloads:
  Score: things:Score

window: {size: [320, 180], background: "#141a33", pixel_art: true}
audio:
  buses:
    Music: {volume_db: -6}

input:
  actions:
    move_left: [a, pad/left_stick_left]
    move_right: [d, pad/dpad_right]
    jump: {bindings: [space, mouse/left], deadzone: 0.35}
    save game: [ctrl+s, right_shift]
