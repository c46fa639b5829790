extends SceneTree
## For the classes that we share with Godot: what it saves of each, with the defaults and the names of enum numbers.

const CLASSES := """
AnimatableBody2D Area2D Area3D ArrayMesh AtlasTexture AudioListener2D AudioStream AudioStreamPlayer
AudioStreamPlayer2D BoxMesh BoxShape3D CPUParticles2D Camera2D Camera3D CanvasItem CanvasItemMaterial CanvasLayer
CanvasModulate CapsuleMesh CapsuleShape2D CharacterBody2D CharacterBody3D CircleShape2D CollisionObject2D
CollisionObject3D CollisionPolygon2D CollisionShape2D CollisionShape3D ConcavePolygonShape2D ConvexPolygonShape2D
Curve Curve2D CurveTexture GPUParticles2D ParticleProcessMaterial
CylinderMesh DampedSpringJoint2D DirectionalLight3D Environment GeometryInstance3D Gradient
GradientTexture1D GradientTexture2D GrooveJoint2D ImageTexture Joint2D Light3D Line2D Marker2D Marker3D Mesh
MeshInstance3D MultiMesh MultiMeshInstance3D MultiplayerSpawner MultiplayerSynchronizer Node Node2D Node3D
NavigationAgent2D NavigationAgent3D NavigationLink2D NavigationLink3D NavigationMesh NavigationObstacle2D
NavigationObstacle3D NavigationPolygon NavigationRegion2D NavigationRegion3D
OmniLight3D Parallax2D ParallaxBackground ParallaxLayer Path2D PathFollow2D PhysicsBody2D PhysicsBody3D
PhysicsMaterial PinJoint2D PlaceholderTexture2D PlaneMesh Polygon2D QuadMesh RayCast2D RayCast3D RectangleShape2D
RemoteTransform2D Resource RigidBody2D SegmentShape2D SeparationRayShape2D Shape2D Shape3D ShapeCast2D SphereMesh
SphereShape3D Sprite2D StandardMaterial3D StaticBody2D StaticBody3D SubViewport Texture2D Timer TorusMesh Viewport
ViewportTexture VisibleOnScreenEnabler2D VisibleOnScreenNotifier2D WorldBoundaryShape2D WorldEnvironment XRCamera3D
XRController3D XROrigin3D
"""


func _initialize() -> void:
	var lines := []
	for kind in CLASSES.replace("\n", " ").split(" ", false):
		if ClassDB.can_instantiate(kind):
			lines.append('"%s": %s' % [kind, JSON.stringify(properties_of(kind))])
	FileAccess.open("res://classes.json", FileAccess.WRITE).store_line("{\n%s\n}" % ",\n".join(lines))
	quit()


## Each is its default as a file would have it, then any enum's names. What Node, CanvasItem and so on give is listed once.
func properties_of(kind: String) -> Dictionary:
	var found := {}
	var example: Object = ClassDB.instantiate(kind)
	var base := kind
	while base == kind or (base != "Object" and not (base in CLASSES.replace("\n", " ").split(" ") and ClassDB.can_instantiate(base))):
		for each in ClassDB.class_get_property_list(base, true):
			if each.usage & PROPERTY_USAGE_STORAGE:
				var default: Variant = example.get(each.name)
				found[each.name] = [var_to_str(null if default is Object else default)]
				if each.hint == PROPERTY_HINT_ENUM and each.type == TYPE_INT:
					found[each.name] += Array(each.hint_string.split(","))
		base = ClassDB.get_parent_class(base)
	if example is Node:
		example.free()
	return found
