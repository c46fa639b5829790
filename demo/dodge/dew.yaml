type: dodge_actors:Dew
connections: {area_entered: touch}
children:
  Shape: {type: CollisionShape2D, shape: {type: CircleShape2D, radius: 18}}
  Halo: {type: dodge_art:Glow, color: "#6fd3ff", scale: [0.6, 0.6], show_behind_parent: true}
  Plink: {type: dodge_sounds:Sound, notes: [19, 24], pace: 0.07}
