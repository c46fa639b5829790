name: Blocks
main_scene: blocks_game:Blocks
window: {size: [960, 540], aspect: expand, vsync: true}
input:
  actions:
    move_left: [a, pad/left_stick_left]
    move_right: [d, pad/left_stick_right]
    move_up: [w, pad/left_stick_up]
    move_down: [s, pad/left_stick_down]
    sprint: [ctrl, pad/x]
    jump: [space, pad/a]                                  # and fly up
    descend: [shift, pad/b]
    fly: {bindings: [space, pad/a], double_tap: 0.3}      # in creative mode
    break: [mouse/left, pad/right_trigger]
    place: [mouse/right, pad/left_trigger]
    next_slot: [mouse/wheel_down, pad/right_shoulder]
    previous_slot: [mouse/wheel_up, pad/left_shoulder]
    slot_1: 1
    slot_2: 2
    slot_3: 3
    slot_4: 4
    slot_5: 5
    slot_6: 6
    slot_7: 7
    slot_8: 8
    slot_9: 9
    pause: [escape, pad/start]
    inventory: [i, pad/y]
    map: [m, pad/back]
    toggle_capture: tab
    toggle_wireframe: f
    toggle_vsync: v
    toggle_fps: f2
    toggle_mode: f3
  axes:
    look: {bindings: [mouse/motion, pad/right_stick]}
