name: Windfall
main_scene: couch_game:Windfall
window: {size: [960, 540], background: "#79b851"}

input:
  # Every gamepad has these. The keys are under `players`.
  axes:
    move: {left: move_left, right: move_right, up: move_up, down: move_down, bindings: [pad/left_stick, pad/dpad]}
  actions:
    grab: {bindings: [pad/a], hold: 0.6}
    get_in: [pad/x]
    pause: [escape, pad/start]
    ui_accept: [pad/a]
    ui_up: [pad/left_stick_up, pad/dpad_up]
    ui_down: [pad/left_stick_down, pad/dpad_down]

  # A tractor takes over the two buttons, and leaves movement as it is.
  contexts:
    driving:
      actions: {boost: [pad/a], get_out: [pad/x]}

  players:
    1:
      actions: {move_left: a, move_right: d, move_up: w, move_down: s, grab: space, get_in: e,
                ui_accept: space, ui_up: w, ui_down: s}
      contexts:
        driving:
          actions: {boost: space, get_out: e}
    2:
      actions: {move_left: left, move_right: right, move_up: up, move_down: down, grab: enter, get_in: slash,
                ui_accept: enter, ui_up: up, ui_down: down}
      contexts:
        driving:
          actions: {boost: enter, get_out: slash}
