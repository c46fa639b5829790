name: Medley
main_scene: medley_game:Main
input:
  actions:
    move_left: a
    move_right: d
    move_up: w
    move_down: s
    jump: space
    fire: f
    dig: g
    hold: h
