class_name ApsisContact
extends RefCounted
## The nearest place on a solid. It does not change once a query has returned it.

## A physics body, a CSG shape, or the [ApsisPlanet] whose water it is.
var collider: Object
var rid: RID
## Where that body was at the time.
var pose: Transform3D
var point: Vector3
## From the solid toward the capsule. At an edge it lies between the faces.
var normal: Vector3
## Metres apart. Below 0 they overlap.
var gap: float
## How far a sweep or a ray went before it met this.
var distance: float


## Terrain is one surface, with no faces hidden inside it.
func is_terrain() -> bool:
	if not is_instance_valid(collider):
		return false
	return collider is ApsisPlanet or (_surface() != null and _surface().is_terrain)


## The planet whose ground or water it is, or null.
func planet() -> ApsisPlanet:
	if _surface() != null:
		return _surface().get_parent() as ApsisPlanet if _surface().is_terrain else null
	return collider as ApsisPlanet if is_instance_valid(collider) else null


func is_climbable() -> bool:
	return _surface() != null and _surface().climbable


func is_diveable() -> bool:
	return _surface() != null and _surface().diveable


## On ice, the least seconds that it takes to stop.
func slide_time() -> float:
	return _surface().ice if _surface() != null else 0.0


func belt_velocity() -> Vector3:
	if _surface() == null:
		return Vector3.ZERO
	return -pose.basis.z.normalized() * _surface().conveyor


## How fast the solid is moving at this point.
func velocity() -> Vector3:
	if not _has_body():
		return Vector3.ZERO
	var state: PhysicsDirectBodyState3D = PhysicsServer3D.body_get_direct_state(rid)
	if state == null:
		return Vector3.ZERO
	return state.get_velocity_at_local_position(point - state.transform.origin)


## The same contact where its solid is now. It is this very one if the solid has not moved.
func followed() -> ApsisContact:
	if not _has_body():
		return self
	var now: Transform3D = PhysicsServer3D.body_get_state(rid, PhysicsServer3D.BODY_STATE_TRANSFORM)
	if now == pose:
		return self
	var moved := ApsisContact.new()
	moved.collider = collider
	moved.rid = rid
	moved.pose = now
	moved.point = now * (pose.affine_inverse() * point)
	moved.normal = normal
	moved.gap = gap
	return moved


## Whether it lies in or behind the plane of another.
func is_behind(other: ApsisContact, tolerance: float) -> bool:
	return (point - other.point).dot(other.normal) < tolerance


func _has_body() -> bool:
	return is_instance_valid(collider) and rid.is_valid()


func _surface() -> ApsisSurface:
	return collider as ApsisSurface if is_instance_valid(collider) else null
