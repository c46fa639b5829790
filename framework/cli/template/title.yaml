type: title:Title
anchors_preset: full_rect
children:
  Menu:
    type: VBoxContainer
    separation: 10
    custom_minimum_size: [260, 0]
    children:
      Name: {type: Label, font_size: 56, horizontal_alignment: center, modulate: "#6ee7f5"}
      Best: {type: Label, horizontal_alignment: center, modulate: "#ffd166", custom_minimum_size: [0, 48]}
      Play: {type: Button, text: Play, theme_type_variation: PrimaryButton, connections: {pressed: play}}
      Options: {type: Button, text: Options, connections: {pressed: open_options}}
      Quit: {type: Button, text: Quit, connections: {pressed: quit}}
