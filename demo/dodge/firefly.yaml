type: dodge_actors:Firefly
collision_mask: 2
connections: {body_entered: touch}
children:
  Shape: {type: CollisionShape2D, shape: {type: CircleShape2D, radius: 8}}
  Glow: {type: dodge_art:Glow}
  Flash: {type: dodge_art:Glow, modulate: "#ffffff00"}
  Trail:
    type: CPUParticles2D
    amount: 30
    lifetime: 0.7
    gravity: [0, 0]
    spread: 180
    initial_velocity_max: 18
    scale_amount_min: 2
    scale_amount_max: 4
    color_ramp: {colors: ["#f4ff9a", "#9be36400"]}
  Embers:
    type: CPUParticles2D
    emitting: false
    one_shot: true
    explosiveness: 1
    amount: 70
    gravity: [0, 0]
    spread: 180
    initial_velocity_min: 60
    initial_velocity_max: 380
    damping_min: 100
    damping_max: 200
    scale_amount_min: 2
    scale_amount_max: 6
    color_ramp: {colors: ["#ffffff", "#f4ff9a", "#ff9a3c00"]}
  Wings: {type: dodge_art:FireflySprite}
  Whoosh: {type: dodge_sounds:Sound, notes: [0, 7, 12, 19, 24, 31], pace: 0.03}
  Sigh: {type: dodge_sounds:Sound, notes: [7, 3, 0, -5, -12], pace: 0.14}
  Animator:
    type: AnimationPlayer
    animations:
      flare:
        tracks:
          "Flash:scale": {0: [1, 1], 0.15: [8, 8], 0.6: [9, 9]}
          "Flash:modulate:a": {0: 1.0, 0.15: 1.0, 0.6: 0.0}
        calls: {Whoosh: {0: play}, Embers: {0: restart}}
      fade:
        tracks:
          "Wings:scale": {0: [0.5, 0.5], 0.8: [0, 0]}
          "Wings:rotation": {0: 0.0, 0.8: 12.0}
          "Glow:modulate:a": {0: 1.0, 0.8: 0.0}
        steps: {"Trail:emitting": {0: false}}
        calls: {Sigh: {0: play}, Embers: {0: restart}}
