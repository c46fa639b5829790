type: dodge_art:Pond
z_index: -1
children:
  Mist:
    type: CPUParticles2D
    position: [480, 270]
    amount: 50
    lifetime: 6
    preprocess: 6
    emission_shape: rectangle
    emission_rect_extents: [480, 270]
    gravity: [3, -2]
    scale_amount_min: 1.5
    scale_amount_max: 3
    color_ramp: {colors: ["#9fd8ff00", "#9fd8ff90", "#9fd8ff00"]}
