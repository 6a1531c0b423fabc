@tool
class_name ApsisMeshSurface
extends ApsisSurface
## A solid that collides as the triangles of the meshes under it.

## Copies of a model share one shape, which is kept on their mesh under this name.
const SHAPE: StringName = &"apsis_shape"


## Gives a body the triangles of a mesh.
static func add_triangles(body: CollisionObject3D, part: MeshInstance3D) -> void:
	if not part.mesh.has_meta(SHAPE):
		part.mesh.set_meta(SHAPE, ApsisParts.triangle_shape(_faces(part.mesh)))
	var shape: Shape3D = part.mesh.get_meta(SHAPE)
	ApsisParts.add_shape(
		body, shape, body.global_transform.affine_inverse() * part.global_transform
	)


## [method Mesh.get_faces] rounds to a tenth of a millimetre, which ruins a model in small units.
static func _faces(mesh: Mesh) -> PackedVector3Array:
	var faces := PackedVector3Array()
	for surface: int in mesh.get_surface_count():
		var arrays: Array = mesh.surface_get_arrays(surface)
		var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		if arrays[Mesh.ARRAY_INDEX] == null:
			faces.append_array(vertices)
			continue
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		for index: int in indices:
			faces.append(vertices[index])
	return faces


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	ApsisParts.clear(self)
	for part: MeshInstance3D in find_children("*", "MeshInstance3D", true, false):
		add_triangles(self, part)
