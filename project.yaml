name: Skybound
main_scene: demo.platformer:Platformer
window: {size: [960, 540], stretch: canvas_items, pixel_art: true}
physics: {ticks_per_second: 60}

# Edit and save this while the game runs, and it is rebound at once.
input:
  actions:
    move_left: [a, left, pad/left_stick_left, pad/dpad_left]
    move_right: [d, right, pad/left_stick_right, pad/dpad_right]
    jump: [space, w, pad/a]
    sprint: [shift, pad/x]
    swap: [q, pad/y]
    rename: n
    restart: [r, pad/back]
    pause: [escape, pad/start]
