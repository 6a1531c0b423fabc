class_name ApsisGravity
extends RefCounted
## Which way is up for a body. Gravity gives the direction only, and the feel gives the strength.

enum Kind { UNIFORM, RADIAL, AXIAL }

const FIELD_GROUP: StringName = &"apsis_gravity_fields"

## The zone or the planet that it comes from, or null outside every field.
var field: ApsisGravityField
var kind: Kind = Kind.UNIFORM
## The point that it pulls toward, or a point on the line that it pulls toward.
var center: Vector3 = Vector3.ZERO
## Up if it is uniform, and the direction of the line if it is axial.
var axis: Vector3 = Vector3.UP


## The gravity at a point. Among fields the highest priority holds, and then the nearest. To take
## over from the [param current] one, another has to be nearer by [param hysteresis] metres.
static func at(
	tree: SceneTree, point: Vector3, current: ApsisGravity = null, hysteresis: float = 0.0
) -> ApsisGravity:
	var best: ApsisGravityField = null
	var best_distance: float = INF
	for candidate: ApsisGravityField in tree.get_nodes_in_group(FIELD_GROUP):
		if best != null and best.rank() > candidate.rank():
			continue
		var distance: float = candidate.distance_from(point)
		if distance == INF:
			continue
		if current != null and current.field == candidate:
			distance -= hysteresis
		if best == null or candidate.rank() > best.rank() or distance < best_distance:
			best = candidate
			best_distance = distance
	return best.gravity() if best != null else ApsisGravity.new()


func pulls_like(other: ApsisGravity) -> bool:
	if is_curved() and field == other.field:
		return true
	return kind == other.kind and center == other.center and axis.is_equal_approx(other.axis)


## Whether up turns from place to place.
func is_curved() -> bool:
	return kind != Kind.UNIFORM


## To a point from the centre or the line that pulls it. It is zero under uniform gravity.
func radial(point: Vector3) -> Vector3:
	if kind == Kind.RADIAL:
		return point - center
	if kind == Kind.AXIAL:
		return ApsisMath.flatten(point - center, axis)
	return Vector3.ZERO


func up_at(point: Vector3) -> Vector3:
	if not is_curved():
		return axis
	var at_center: Vector3 = ApsisMath.any_perpendicular(axis) if kind == Kind.AXIAL else axis
	return ApsisMath.direction_or(radial(point), at_center)


## How much higher [param point] is than [param base].
func height_above(point: Vector3, base: Vector3) -> float:
	if not is_curved():
		return (point - base).dot(axis)
	return radial(point).length() - radial(base).length()


## Where a horizontal step ends, neither rising nor sinking.
func step_horizontally(from: Vector3, step: Vector3) -> Vector3:
	if not is_curved():
		return from + step
	var before: Vector3 = radial(from)
	var around: Vector3 = ApsisMath.flatten(step, axis) if kind == Kind.AXIAL else step
	var after: Vector3 = before + around
	# How far the straight step has risen off the ground, in a form that keeps its digits.
	var risen: float = around.length_squared() / maxf(before.length() + after.length(), 1e-6)
	return from + (step - after.normalized() * risen)


## The distance over the ground between two points.
func horizontal_distance(from: Vector3, to: Vector3) -> float:
	var rise: float = height_above(to, from)
	return sqrt(maxf(from.distance_squared_to(to) - rise * rise, 0.0))
