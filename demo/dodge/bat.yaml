type: dodge_actors:Bat
groups: [bats]
collision_layer: 2
collision_mask: 0
children:
  Shape: {type: CollisionShape2D, shape: {type: CapsuleShape2D, radius: 9, height: 46}}
  Wings: {type: dodge_art:BatSprite, rotation_degrees: 90}
