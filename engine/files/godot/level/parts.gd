class_name ApsisParts
## The meshes and shapes that a node builds from its own values. They are not saved with the scene.

const MARK: StringName = &"is_apsis_part"


## Removes those that it has built, or that it was duplicated with.
static func clear(node: Node) -> void:
	for child: Node in node.get_children():
		if child.has_meta(MARK):
			node.remove_child(child)
			child.queue_free()


static func add(node: Node, part: Node) -> void:
	part.set_meta(MARK, true)
	node.add_child(part)


static func add_mesh(node: Node, mesh: Mesh, material: Material) -> MeshInstance3D:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	add(node, part)
	return part


static func add_shape(node: Node, shape: Shape3D, pose: Transform3D = Transform3D.IDENTITY) -> void:
	var part := CollisionShape3D.new()
	# Jolt would round its edges by this.
	shape.margin = 0.0
	part.shape = shape
	part.transform = pose
	add(node, part)


static func add_box_shape(node: Node, size: Vector3, center: Vector3 = Vector3.ZERO) -> void:
	var box := BoxShape3D.new()
	box.size = size
	add_shape(node, box, Transform3D(Basis.IDENTITY, center))


## Triangles that are solid from both sides.
static func triangle_shape(faces: PackedVector3Array) -> ConcavePolygonShape3D:
	var shape := ConcavePolygonShape3D.new()
	shape.backface_collision = true
	shape.set_faces(faces)
	return shape


## A flat colour, which is translucent if its alpha is under 1.
static func unshaded(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	if color.a < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material
