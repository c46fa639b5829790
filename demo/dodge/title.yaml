type: dodge_screens:Title
children:
  Pond: {instance: pond.yaml}
  Mascot:
    type: Node2D
    position: [480, 110]
    children:
      Glow: {type: dodge_art:Glow, position: [0, 14], scale: [2.4, 2.4]}
      Wings: {type: dodge_art:FireflySprite, scale: [0.9, 0.9]}
  Menu:
    type: VBoxContainer
    position: [180, 150]
    size: [600, 0]
    separation: 14
    children:
      Name: {type: Label, text: Last Light, font_size: 72, font_color: "#f4ff9a", horizontal_alignment: center}
      Rules:
        type: Label
        text: "Keep away from the bats. Dew is worth 5 points,\nand three drops charge a flare that scatters them."
        horizontal_alignment: center
      Play:
        type: Button
        text: Fly
        theme_type_variation: PrimaryButton
        custom_minimum_size: [200, 44]
        size_flags_horizontal: shrink_center
        connections: {pressed: play}
      Quit:
        type: Button
        text: Quit
        custom_minimum_size: [200, 0]
        size_flags_horizontal: shrink_center
        connections: {pressed: quit}
      Keys: {type: ActionPrompt, action: move, template: "{} to fly", horizontal_alignment: center}
      Record: {type: Label, font_size: 20, font_color: "#f4ff9a", horizontal_alignment: center}
  Hover:
    type: AnimationPlayer
    autoplay: hover
    animations:
      hover:
        loop_mode: linear
        tracks:
          "Mascot:position:y": {0: 110.0, 0.8: 98.0, 1: 97.0, 1.8: 109.0, 2: 110.0}
          "Mascot/Glow:modulate:a": {0: 1.0, 1: 0.5, 2: 1.0}
