@tool
class_name ApsisGravityZone
extends ApsisGravityField
## A volume in which down is another way. Any zone holds over a planet.

enum Pull { DIRECTION, POINT, CYLINDER }

const SHADER: Shader = preload("../shaders/zone.gdshader")
## Metres by which it reaches past its sides, so that it holds on a floor that it ends at.
const MARGIN: float = 0.01
## It is drawn this share of its size, so that it does not flicker on that floor.
const DRAWN_SHARE: float = 0.997

## One direction inside its box; toward the middle, inside the ball that fills the box; or toward
## its own Y axis, inside the cylinder that fills it.
@export var pulls_to: Pull = Pull.DIRECTION:
	set(value):
		pulls_to = value
		_rebuild()
## The width, height and depth of its box.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3.ONE:
	set(value):
		size = value.maxf(0.001)
		_rebuild()
## The way that it pulls, along its own axes, if that is one direction.
@export var down: Vector3 = Vector3.DOWN:
	set(value):
		down = value
		_rebuild()
## Where zones overlap the highest holds, and among equals the one with the nearest middle.
@export_range(0, 10, 1, "or_greater") var priority: int = 1


func _ready() -> void:
	_rebuild()


func rank() -> int:
	return 1 + priority


func distance_from(point: Vector3) -> float:
	var local: Vector3 = to_local(point)
	var unit: Vector3 = (local / (size / 2.0 + Vector3.ONE * MARGIN)).abs()
	if pulls_to == Pull.CYLINDER:
		var is_inside: bool = unit.y <= 1.0 and Vector2(unit.x, unit.z).length() <= 1.0
		return Vector2(local.x, local.z).length() if is_inside else INF
	var reach: float = unit.length() if pulls_to == Pull.POINT else unit[unit.max_axis_index()]
	return local.length() if reach <= 1.0 else INF


func gravity() -> ApsisGravity:
	var pull: ApsisGravity = super()
	if pulls_to == Pull.CYLINDER:
		pull.kind = ApsisGravity.Kind.AXIAL
		pull.axis = global_basis.y.normalized()
	elif pulls_to == Pull.DIRECTION:
		pull.kind = ApsisGravity.Kind.UNIFORM
		pull.center = Vector3.ZERO
		pull.axis = -ApsisMath.direction_or(global_basis * down, -global_basis.y.normalized())
	return pull


func _rebuild() -> void:
	if not is_node_ready():
		return
	ApsisParts.clear(self)
	var mesh: Mesh = BoxMesh.new()
	if pulls_to == Pull.POINT:
		mesh = SphereMesh.new()
	elif pulls_to == Pull.CYLINDER:
		var cylinder := CylinderMesh.new()
		cylinder.height = 1.0
		mesh = cylinder
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(
		&"down", down.normalized() if pulls_to == Pull.DIRECTION else Vector3.ZERO
	)
	var volume: MeshInstance3D = ApsisParts.add_mesh(self, mesh, material)
	volume.scale = size * DRAWN_SHARE
	volume.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
