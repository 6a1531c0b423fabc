class_name ApsisMover
extends Node3D
## A moving platform. Whatever is under it goes with it. Directions are its own, so that a motion
## works anywhere on a planet.

## Platforms move before the player does.
const PRIORITY: int = -10

# PARAMETERS: motion
## It visits these offsets from its place in order, then goes straight back.
@export var waypoints := PackedVector3Array()

var _rest_pose: Transform3D
var _seconds: float = 0.0
var _carried: Array[Node]


func _ready() -> void:
	process_physics_priority = PRIORITY
	_rest_pose = transform
	_carried = find_children("*", "CollisionObject3D", true, false)
	_carried.append_array(find_children("*", "CSGShape3D", true, false))
	# With this on, a body does not follow its parent.
	for body: AnimatableBody3D in find_children("*", "AnimatableBody3D", true, false):
		body.sync_to_physics = false
	transform = pose_at(0.0)
	reset_physics_interpolation()


func _physics_process(delta: float) -> void:
	var before: Transform3D = global_transform
	_seconds += delta
	transform = pose_at(_seconds)
	var after: Transform3D = global_transform
	var spin: Vector3 = after.basis * turn * (PI / 180.0)
	for index: int in _carried.size():
		if not is_instance_valid(_carried[index]):
			continue
		var node: Node3D = _carried[index]
		# The physics server would otherwise hear of the move only after the player's tick.
		node.force_update_transform()
		var solid := node as StaticBody3D
		if solid != null:
			var was_at: Vector3 = before * (after.affine_inverse() * solid.global_position)
			solid.constant_linear_velocity = (solid.global_position - was_at) / delta
			solid.constant_angular_velocity = spin


## Its pose is a function of the time alone.
func pose_at(seconds: float) -> Transform3D:
	var time: float = seconds + head_start
	var offset: Vector3 = _path_offset(time) + Vector3.UP * bob * sin(time / bob_period * TAU)
	var angle: float = deg_to_rad(fposmod(turn.length() * time, 360.0))
	return _rest_pose * Transform3D(Basis(ApsisMath.direction_or(turn, Vector3.UP), angle), offset)


func _path_offset(time: float) -> Vector3:
	var stops := PackedVector3Array([Vector3.ZERO]) + waypoints + PackedVector3Array([Vector3.ZERO])
	var lap: float = 0.0
	for leg: int in stops.size() - 1:
		lap += rest + stops[leg].distance_to(stops[leg + 1]) / speed
	if lap <= 0.0:
		return Vector3.ZERO
	var remaining: float = fposmod(time, lap)
	for leg: int in stops.size() - 1:
		var duration: float = stops[leg].distance_to(stops[leg + 1]) / speed
		remaining -= rest
		if remaining < duration:
			return stops[leg].lerp(stops[leg + 1], smoothstep(0.0, duration, remaining))
		remaining -= duration
	return Vector3.ZERO
