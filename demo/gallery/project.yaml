name: Widget gallery
main_scene: widget_gallery:Gallery
window: {size: [1100, 700], aspect: expand, background: "#161922"}
input:
  actions:
    move_left: [a, pad/left_stick_left]
    move_right: [d, pad/left_stick_right]
    jump: [space, pad/a]
    interact: [e, pad/x]
    fire: [mouse/left, pad/right_trigger]
    save: cmd_or_ctrl+s
  contexts:
    driving:
      blocking: true
      actions:
        brake: [space, pad/b]
        horn: [h, pad/y]
