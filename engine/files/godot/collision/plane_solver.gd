class_name ApsisPlaneSolver
extends RefCounted
## Finds the shortest push that clears several contact planes together.

## What [method add] returns when there is none.
const NO_PUSH: Vector3 = Vector3.INF
const MAX_PLANES: int = 10

var _planes: Array[Plane] = []


## Adds a plane that the last push fell short of, and solves again. There is no push between a
## floor and a press, or among too many planes.
func add(normal: Vector3, depth: float) -> Vector3:
	if _planes.size() == MAX_PLANES:
		return NO_PUSH
	var newest := Plane(normal, depth)
	# The answer lies on the new plane, and on at most two others.
	var candidates: Array[Vector3] = [normal * depth]
	for index: int in _planes.size():
		var second: Plane = _planes[index]
		# On two planes alone, the shortest push has no part along their crease.
		var thirds: Array[Plane] = _planes.slice(0, index)
		thirds.append(Plane(normal.cross(second.normal).normalized(), 0.0))
		for third: Plane in thirds:
			if absf(normal.cross(second.normal).dot(third.normal)) > 1e-3:
				candidates.append(newest.intersect_3(second, third))
	var best: Vector3 = NO_PUSH
	for push: Vector3 in candidates:
		if push.length_squared() < best.length_squared() and _clears_all(push):
			best = push
	_planes.append(newest)
	return best


func _clears_all(push: Vector3) -> bool:
	for plane: Plane in _planes:
		if plane.distance_to(push) < -1e-5:
			return false
	return true
