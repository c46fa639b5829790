name: Lab
main_scene: window_lab:Lab
window: {size: [400, 300]}
input:
  actions:
    forward: [w]
    right: [d]
    jump: [space, pad/a]
    back: [s]
    save: ctrl+s
    undo: ctrl+z
    slot_1: 1
    fire: [mouse/left]
