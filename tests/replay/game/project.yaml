name: Recorded
main_scene: recorded_game:Main
input:
  actions:
    move_left: [a, pad/left_stick_left]
    move_right: [d, pad/left_stick_right]
    jump: [space, pad/a]
    dash: {bindings: [shift], double_tap: 0.25}
    crash: f12
  axes:
    look: {bindings: [mouse/motion]}
