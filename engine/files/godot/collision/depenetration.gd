class_name ApsisDepenetration
extends RefCounted
## Pushes a capsule out of the solids that it overlaps, and holds what came of it.
##
## A floor always pushes straight up, so that nobody slides down ground that they can stand on.

## A normal with less than this of its length horizontal is a ceiling, and cannot push sideways.
const MIN_WALL_SINE: float = 0.02
## Metres within which a face helps to hold a wedged body.
const WEDGE_GAP: float = 0.005
## The furthest that one substep may be pushed out of solids, in substeps.
const MAX_PUSH: float = 1.5

## Whether there is a free place within the limit.
var is_free: bool = false
## The nearest such place.
var feet: Vector3
## The first wall that pushed, and the horizontal direction of each wall's push.
var wall: ApsisContact
var wall_normals: Array[Vector3] = []


## Steep faces push sideways like walls, so that running at them gains no height.
static func sideways(
	controller: ApsisController, from: Vector3, limit: float = 0.0
) -> ApsisDepenetration:
	var depenetration := ApsisDepenetration.new()
	depenetration._solve(controller, from, limit, true)
	return depenetration


## Steep faces push along their normals. With no [param limit], it is that of one substep.
static func along_normals(
	controller: ApsisController, from: Vector3, limit: float = 0.0
) -> ApsisDepenetration:
	var depenetration := ApsisDepenetration.new()
	depenetration._solve(controller, from, limit, false)
	return depenetration


## Moves the body out of what it overlaps. It is crushed if that takes more than [param limit].
static func push_out_or_crush(controller: ApsisController, limit: float) -> void:
	var pushed: ApsisDepenetration = along_normals(controller, controller.body.feet, limit)
	if pushed.is_free:
		controller.move_to(pushed.feet)
	else:
		controller.result.is_crushed = true


## Faces too steep to stand on can still hold a body between them, as in a gully. Returns the
## flattest of them if the way down that they leave is no steeper than a floor, and otherwise null.
static func wedge_contact(controller: ApsisController) -> ApsisContact:
	var up: Vector3 = controller.body.up
	var touching := controller.shapes.outer_contacts(controller.body.feet, WEDGE_GAP)
	var solver := ApsisPlaneSolver.new()
	var way_down: Vector3 = -up
	var index: int = 0
	while index < touching.size():
		var normal: Vector3 = touching[index].normal
		index += 1
		if way_down.dot(normal) < -1e-4:
			way_down = solver.add(normal, normal.dot(up)) - up
			if not way_down.is_finite():
				return null
			index = 0
	if 1.0 - way_down.length_squared() < pow(controller.feel.run.min_floor_cos(), 2.0):
		return null
	var flattest: ApsisContact = null
	for contact: ApsisContact in touching:
		if flattest == null or contact.normal.dot(up) > flattest.normal.dot(up):
			flattest = contact
	return flattest


## It takes the deepest overlap, solves all the planes so far together, and looks again. The seam
## between two tiles is always shallower than their faces, so it never becomes a plane.
func _solve(controller: ApsisController, from: Vector3, limit: float, has_walls: bool) -> void:
	var up: Vector3 = controller.body.up
	var longest: float = limit if limit > 0.0 else MAX_PUSH * controller.substep()
	var solver := ApsisPlaneSolver.new()
	var push: Vector3 = Vector3.ZERO
	feet = from
	while push.is_finite() and push.length() <= longest:
		var contact: ApsisContact = _deepest(controller.shapes.overlaps(from + push))
		if contact == null:
			is_free = true
			feet = from + push
			return
		var direction: Vector3 = contact.normal
		var outward: Vector3 = ApsisMath.flatten(contact.normal, up)
		if controller.is_floor(contact.normal):
			direction = up
		elif has_walls and outward.length() > MIN_WALL_SINE:
			direction = outward.normalized()
			wall_normals.append(direction)
			if wall == null:
				wall = contact
		var depth: float = push.dot(direction) - contact.gap / direction.dot(contact.normal)
		push = solver.add(direction, depth)


func _deepest(overlaps: Array[ApsisContact]) -> ApsisContact:
	var deepest: ApsisContact = null
	for contact: ApsisContact in overlaps:
		if deepest == null or contact.gap < deepest.gap:
			deepest = contact
	return deepest
