name: Shooting Range
main_scene: xr_range:ShootingRange
window: {size: [960, 600]}
input:
  actions:
    toggle_gaze: [xr/right_b, xr/left_y]
    forward: w
    back: s
    left: a
    right: d
    desktop_shoot: mouse/left
  axes:
    walk: {left: left, right: right, up: forward, down: back, bindings: [xr/left_thumbstick]}
