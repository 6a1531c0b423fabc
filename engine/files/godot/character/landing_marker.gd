class_name ApsisLandingMarker
extends Node3D
## Shows where a jump will land: a dark spot straight below the player and, if the feel asks for
## it, a line down to that.

## How far down the ground is looked for, in metres.
const RANGE: float = 60.0
## Metres that the spot lies over the ground.
const LIFT: float = 0.03
const LINE_WIDTH: float = 0.025

var _spot: MeshInstance3D
var _line: MeshInstance3D

@onready var _player: ApsisPlayer = get_parent()


func _ready() -> void:
	var disc := CylinderMesh.new()
	disc.height = 0.001
	disc.cap_bottom = false
	_spot = _add_part(disc, Color(0.0, 0.0, 0.05, 0.4))
	_line = _add_part(BoxMesh.new(), Color(1.0, 1.0, 1.0, 0.5))


func _process(_delta: float) -> void:
	if _player.controller == null:
		return
	var body: ApsisBody = _player.controller.body
	var feet: Vector3 = _player.get_global_transform_interpolated().origin
	var ground: ApsisContact = _player.controller.shapes.cast_ray(feet, -body.up, RANGE)
	visible = not body.is_grounded() and ground != null and ground.normal != Vector3.ZERO
	if not visible:
		return
	var width: float = 2.0 * _player.feel.body.radius
	_spot.global_position = ground.point + ground.normal * LIFT
	_spot.global_basis = _standing(ground.normal, Vector3(width, 1.0, width))
	_line.visible = _player.feel.juice.drop_line
	_line.global_position = (feet + ground.point) / 2.0
	_line.global_basis = _standing(body.up, Vector3(LINE_WIDTH, ground.distance + LIFT, LINE_WIDTH))


func _standing(up: Vector3, size: Vector3) -> Basis:
	return Basis.looking_at(ApsisMath.any_perpendicular(up), up) * Basis.from_scale(size)


func _add_part(mesh: Mesh, color: Color) -> MeshInstance3D:
	var part: MeshInstance3D = ApsisParts.add_mesh(self, mesh, ApsisParts.unshaded(color))
	part.top_level = true
	part.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return part
