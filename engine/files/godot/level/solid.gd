@tool
class_name ApsisSolid
extends ApsisSurface
## A box, or another shape that fills one: a platform, a floor or a wall. Change its size here, and
## leave its scale at 1.

enum Form { BOX, WEDGE, STAIRS, CYLINDER, SPHERE }
enum Pattern {
	PANEL,
	TILES,
	STONE,
	TURF,
	STRIPES,
	GLOW,
	LATTICE,
	WOOD,
	METAL,
	BRICK,
	ROCK,
	CONCRETE,
	SAND,
	SNOW,
}

const SHADER: Shader = preload("../shaders/solid.gdshader")

# Solids that look alike share these, so that Godot can draw them together.
static var _materials: Dictionary = {}
static var _meshes: Dictionary = {}

## Its shape. A wedge and stairs rise toward -Z, and a cylinder stands along Y.
@export var form: Form = Form.BOX:
	set(value):
		form = value
		rebuild()
## Its width, height and depth.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3.ONE:
	set(value):
		size = value.maxf(0.001)
		rebuild()
## How many steps stairs have.
@export_range(1, 40, 1, "or_greater") var steps: int = 5:
	set(value):
		steps = maxi(value, 1)
		rebuild()
## What is drawn on it.
@export var pattern: Pattern = Pattern.PANEL:
	set(value):
		pattern = value
		rebuild()
## The main colour of its pattern.
@export_color_no_alpha var color: Color = Color("5aa9e6"):
	set(value):
		color = value
		rebuild()

## What is drawn of it.
var mesh_instance: MeshInstance3D


func _ready() -> void:
	rebuild()


func rebuild() -> void:
	if not is_node_ready():
		return
	ApsisParts.clear(self)
	if not _meshes.has([form, steps]):
		_meshes[[form, steps]] = _unit_mesh()
	var mesh: Mesh = _meshes[[form, steps]]
	mesh_instance = ApsisParts.add_mesh(self, mesh, _material())
	mesh_instance.scale = size
	_add_shapes()


func _material() -> ShaderMaterial:
	var values: Dictionary = {
		&"color": color,
		&"pattern": pattern,
		&"form": form,
		&"is_ice": ice > 0.0,
		&"has_holds": climbable,
		&"belt_speed": conveyor,
		&"is_cracked": not find_children("*", "ApsisCrumbling", false).is_empty(),
	}
	if not _materials.has(values):
		var material := ShaderMaterial.new()
		material.shader = SHADER
		for key: StringName in values:
			material.set_shader_parameter(key, values[key])
		_materials[values] = material
	return _materials[values]


## It fills a cube of one metre.
func _unit_mesh() -> Mesh:
	var builder := SurfaceTool.new()
	match form:
		Form.WEDGE:
			var prism := PrismMesh.new()
			prism.left_to_right = 1.0
			builder.append_from(prism, 0, Transform3D(Basis(Vector3.UP, PI / 2.0)))
		Form.STAIRS:
			for step: int in steps:
				# A column under each tread, so that no two sides overlap.
				var column := BoxMesh.new()
				column.size = Vector3(1.0, (step + 1.0) / steps, 1.0 / steps)
				var center := Vector3(0.0, (column.size.y - 1.0) / 2.0, 0.5 - (step + 0.5) / steps)
				builder.append_from(column, 0, Transform3D(Basis.IDENTITY, center))
		Form.CYLINDER:
			var cylinder := CylinderMesh.new()
			cylinder.height = 1.0
			cylinder.rings = 0
			return cylinder
		Form.SPHERE:
			return SphereMesh.new()
		_:
			return BoxMesh.new()
	return builder.commit()


func _add_shapes() -> void:
	var half: Vector3 = size / 2.0
	var is_round: bool = is_equal_approx(size.x, size.z)
	if form == Form.BOX:
		ApsisParts.add_box_shape(self, size)
	elif form == Form.STAIRS:
		for step: int in steps:
			# From its nose, down to the bottom and back to the far end.
			var box: Vector3 = size * Vector3(1.0, (step + 1.0) / steps, 1.0 - float(step) / steps)
			ApsisParts.add_box_shape(self, box, box / 2.0 - half)
	elif form == Form.WEDGE:
		var wedge := ConvexPolygonShape3D.new()
		var corners := PackedVector3Array()
		for side: float in [-1.0, 1.0]:
			for corner: Vector2 in [Vector2(-1.0, 1.0), Vector2(-1.0, -1.0), Vector2(1.0, -1.0)]:
				corners.append(half * Vector3(side, corner.x, corner.y))
		wedge.points = corners
		ApsisParts.add_shape(self, wedge)
	elif form == Form.CYLINDER and is_round:
		var cylinder := CylinderShape3D.new()
		cylinder.radius = half.x
		cylinder.height = size.y
		ApsisParts.add_shape(self, cylinder)
	elif form == Form.SPHERE and is_round and is_equal_approx(size.x, size.y):
		var sphere := SphereShape3D.new()
		sphere.radius = half.x
		ApsisParts.add_shape(self, sphere)
	else:
		# Godot has no oval shapes.
		var faces: PackedVector3Array = mesh_instance.transform * mesh_instance.mesh.get_faces()
		ApsisParts.add_shape(self, ApsisParts.triangle_shape(faces))
