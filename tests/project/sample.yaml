name: Skybound
window: {size: [960, 540], stretch: viewport, vsync: false, background: "#102030", pixel_art: yes}
physics:
  ticks_per_second: 30
  gravity: 1200.5
audio:
  buses:
    music: {volume_db: -6}
input:
  actions:
    move_left: [a, left, pad/left_stick_left]
    move_right: [d, right, pad/left_stick_right]
    jump:
      - space
      - pad/a
    save: ctrl+s  # one binding needs no list
    map: letter/m
    slot_1: 1
    on: [y, n]
    unbound: []
    ui_accept: [e]
    fire: {bindings: [mouse/left, pad/right_trigger], deadzone: 0.5}
    dash: {bindings: [shift], double_tap: 0.25}
  axes:
    steer: {negative: move_left, positive: move_right}
    look: {bindings: [mouse/motion, pad/right_stick], scale: 0.5, invert_y: true}
  contexts:
    driving:
      blocking: true
      actions: {brake: [space]}
