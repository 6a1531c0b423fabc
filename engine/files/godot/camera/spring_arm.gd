class_name ApsisSpringArm
extends RefCounted
## The line from the chase camera's target back to its eye. It cranes up over what is close behind
## the player, and shortens to stay out of anything else.

## Metres along the arm that the eye keeps from what is behind it.
const WALL_CLEARANCE: float = 0.4
# The time constants with which the arm extends again, and cranes, in seconds.
const EXTEND_TIME: float = 0.25
const CRANE_TIME: float = 0.2
## It cranes to keep this share of its length, in steps of these radians, and by no more than these.
const COMFORTABLE_SHARE: float = 0.35
const CRANE_STEP: float = 0.1
const CRANE_STEPS: int = 11
## The view tips down by this share of the craning. Under 1 shows what is ahead.
const TIP_PER_CRANE: float = 0.8

var _camera: ApsisCamera
var _extension: float = 1.0
var _crane: float = 0.0


func _init(camera: ApsisCamera) -> void:
	_camera = camera


## Returns the camera's transform. [param chest] is the point of the body that must stay in sight,
## and [param pitch] is the radians above level that the camera looks.
func update(
	target: Transform3D, chest: Vector3, pitch: float, length: float, delta: float
) -> Transform3D:
	# Room is found as if the player were not looking up, so that looking up is never undone.
	var wanted_crane: float = 0.0
	for step: int in CRANE_STEPS:
		var craned: float = minf(pitch, 0.0) - step * CRANE_STEP
		if _clear_share(chest, _end(target, craned, length)) >= COMFORTABLE_SHARE:
			wanted_crane = step * CRANE_STEP
			break
	_crane = lerpf(wanted_crane, _crane, ApsisMath.decay(delta, CRANE_TIME))

	# It shortens at once when something is in the way, and extends slowly.
	var end: Vector3 = _end(target, pitch - _crane, length)
	var extending: float = lerpf(1.0, _extension, ApsisMath.decay(delta, EXTEND_TIME))
	_extension = minf(extending, _clear_share(chest, end))
	var basis: Basis = _pitched(target, pitch - _crane * TIP_PER_CRANE).basis
	return Transform3D(basis, chest.lerp(end, _extension))


func _pitched(target: Transform3D, pitch: float) -> Transform3D:
	return target.rotated_local(Vector3.RIGHT, maxf(pitch, ApsisCamera.MIN_PITCH))


## Where the eye would be with nothing in the way.
func _end(target: Transform3D, pitch: float, length: float) -> Vector3:
	return _pitched(target, pitch) * (Vector3.BACK * length)


func _clear_share(from: Vector3, to: Vector3) -> float:
	var beyond: Vector3 = to + from.direction_to(to) * WALL_CLEARANCE
	var ray := PhysicsRayQueryParameters3D.create(from, beyond, _camera.collision_mask)
	var hit: Dictionary = _camera.get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return 1.0
	var point: Vector3 = hit["position"]
	return maxf(from.distance_to(point) - WALL_CLEARANCE, 0.0) / from.distance_to(to)
