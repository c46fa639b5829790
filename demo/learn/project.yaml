name: Gap Course
main_scene: gap_course:Course
window: {size: [960, 320]}
input:
  actions:
    move_left: [a, left, pad/left_stick_left]
    move_right: [d, right, pad/left_stick_right]
    jump: [space, pad/a]
