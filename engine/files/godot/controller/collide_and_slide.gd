class_name ApsisCollideAndSlide
## Collide and slide: a horizontal move and a vertical one, each in substeps.

## A face that looks down more squarely than this ends a jump, and a steeper one deflects it.
const CEILING_COS: float = 0.7
## The share of a substep that a deflected jump must still rise by.
const MIN_DEFLECTED_RISE: float = 0.1
## Two pushes that agree more closely than this came from one wall.
const SAME_WALL_COS: float = 0.99
const MAX_SUBSTEPS: int = 4096
## How many times a move into a corner is halved.
const CORNER_BISECTIONS: int = 8
## Metres within which a falling body has landed.
const LANDING_GAP: float = 0.002
# The directions, and the distances in each, in which a way round a corner overhead is looked for.
const NUDGE_DIRECTIONS: int = 8
const NUDGE_DISTANCES: int = 6


static func move(controller: ApsisController, horizontal: Vector3, vertical: float) -> void:
	var run: ApsisRun = controller.feel.run
	controller.body.blocking_wall = null
	if controller.body.is_grounded():
		var downhill: float = horizontal.length() * run.steepest_gradient()
		_move_horizontally(controller, horizontal)
		ApsisGround.stay_on(controller, ApsisGround.SNAP + run.step_up + downhill)
	elif vertical > 0.0:
		_rise(controller, vertical)
		_move_horizontally(controller, horizontal)
	else:
		_move_horizontally(controller, horizontal)
		_fall(controller, -vertical)


## Where a horizontal move from [param feet] ends.
static func slide(controller: ApsisController, feet: Vector3, step: Vector3) -> ApsisDepenetration:
	var target: Vector3 = controller.body.gravity.step_horizontally(feet, step)
	return ApsisDepenetration.sideways(controller, target)


static func _substep_count(distance: float, longest: float) -> int:
	return clampi(ceili(distance / longest), 1, MAX_SUBSTEPS)


static func _move_horizontally(controller: ApsisController, displacement: Vector3) -> void:
	if displacement == Vector3.ZERO:
		return
	var body: ApsisBody = controller.body
	var longest: float = controller.substep() / maxf(controller.feel.run.steepest_gradient(), 1.0)
	var count: int = _substep_count(displacement.length(), longest)
	var step: Vector3 = displacement / count
	for _substep: int in count:
		var up: Vector3 = body.up
		if not _horizontal_substep(controller, step):
			body.ground_velocity = Vector3.ZERO
			body.inherited_velocity = Vector3.ZERO
			return
		step = ApsisMath.parallel_transport(step, up, body.up)


## Moves over any step or along any wall. Returns false at a dead stop.
static func _horizontal_substep(controller: ApsisController, step: Vector3) -> bool:
	var body: ApsisBody = controller.body
	var slid: ApsisDepenetration = slide(controller, body.feet, step)
	var blocked_at: Vector3 = slid.feet if slid.is_free else body.feet
	if slid.wall != null or not slid.is_free:
		var stepped: Vector3 = ApsisStepUp.try_step(controller, step, blocked_at)
		if stepped.is_finite():
			controller.move_to(stepped)
			return true
	if slid.wall != null:
		body.blocking_wall = slid.wall
	if _is_cornered(controller, step, blocked_at, slid.wall_normals):
		if not slid.is_free or not _touches_two_walls(controller, slid.feet):
			_settle_in_corner(controller, step)
			return false
	if not slid.is_free:
		return false
	body.ground_velocity = _clip(body.ground_velocity, slid.wall_normals)
	var carried: Vector3 = _wall_velocity(body, slid.wall)
	body.inherited_velocity = carried + _clip(body.inherited_velocity - carried, slid.wall_normals)
	controller.move_to(slid.feet)
	return true


## A wall of the platform that a body has jumped from must take none of its inherited velocity.
static func _wall_velocity(body: ApsisBody, wall: ApsisContact) -> Vector3:
	if wall == null:
		return Vector3.ZERO
	var velocity: Vector3 = ApsisMath.flatten(wall.velocity(), body.up)
	# A wall that comes toward the body pushes it, and does not throw it.
	return velocity if velocity.dot(body.inherited_velocity) > 0.0 else Vector3.ZERO


## Whether a move met two walls and got no further.
static func _is_cornered(
	controller: ApsisController, step: Vector3, end: Vector3, normals: Array[Vector3]
) -> bool:
	if (end - controller.body.feet).dot(step.normalized()) > controller.shapes.tolerance:
		return false
	for normal: Vector3 in normals:
		if normal.dot(normals[0]) < SAME_WALL_COS:
			return true
	return false


static func _touches_two_walls(controller: ApsisController, feet: Vector3) -> bool:
	var first: ApsisContact = null
	for contact: ApsisContact in controller.shapes.outer_contacts(
		feet, controller.shapes.tolerance
	):
		if controller.is_floor(contact.normal):
			continue
		if first == null:
			first = contact
		elif contact.normal.dot(first.normal) < SAME_WALL_COS:
			return true
	return false


## Edges push a body out a little too far, so one that runs into a gap between two is thrown back,
## and would jitter. That move is made in ever shorter parts, to a dead stop that touches both.
static func _settle_in_corner(controller: ApsisController, step: Vector3) -> void:
	var feet: Vector3 = controller.body.feet
	var part: Vector3 = step
	for _bisection: int in CORNER_BISECTIONS:
		part /= 2.0
		var slid: ApsisDepenetration = slide(controller, feet, part)
		if slid.is_free:
			feet = slid.feet
	if feet.distance_to(controller.body.feet) > 4.0 * controller.shapes.tolerance:
		controller.move_to(feet)


static func _rise(controller: ApsisController, distance: float) -> void:
	var body: ApsisBody = controller.body
	var count: int = _substep_count(distance, controller.substep())
	var rise: float = distance / count
	for _substep: int in count:
		var start: Vector3 = body.feet
		var hit: ApsisContact = controller.shapes.first_hit(start, body.up, rise)
		if hit == null:
			body.feet = start + body.up * rise
			continue
		if hit.normal.dot(body.up) > -CEILING_COS:
			var deflected := ApsisDepenetration.along_normals(controller, start + body.up * rise)
			var gain: float = (deflected.feet - start).dot(body.up)
			if deflected.is_free and gain > MIN_DEFLECTED_RISE * rise:
				controller.move_to(deflected.feet)
				continue
		if not _nudge_round_corner(controller, rise):
			body.feet = start + body.up * hit.distance
			_hit_ceiling(controller, hit)
			return


## Corner correction: a jump that clips the edge of something overhead is moved round it.
static func _nudge_round_corner(controller: ApsisController, rise: float) -> bool:
	var nudge: float = controller.feel.assist.corner_nudge
	if nudge == 0.0:
		return false
	var body: ApsisBody = controller.body
	var shapes: ApsisShapes = controller.shapes
	for step: int in range(1, NUDGE_DISTANCES + 1):
		var distance: float = nudge * step / NUDGE_DISTANCES
		for turn: int in NUDGE_DIRECTIONS:
			var direction: Vector3 = body.forward().rotated(body.up, TAU * turn / NUDGE_DIRECTIONS)
			var aside: Vector3 = body.feet + direction * distance
			if shapes.first_hit(aside, body.up, rise + shapes.radius) != null:
				continue
			if shapes.first_hit(body.feet, direction, distance) == null:
				controller.move_to(aside + body.up * rise)
				return true
	return false


static func _hit_ceiling(controller: ApsisController, ceiling: ApsisContact) -> void:
	var body: ApsisBody = controller.body
	# Across a narrow gap between planets, the head arrives before the centre is half way.
	var planet: ApsisPlanet = ceiling.planet()
	if planet != null and body.gravity.field is ApsisPlanet and planet != body.gravity.field:
		ApsisReorient.change_gravity(controller, planet.gravity())
		return
	controller.result.has_hit_ceiling = true
	body.vertical_speed = 0.0
	if body.lift_speed != 0.0:
		body.lift_speed = ceiling.velocity().dot(body.up)
	body.jump_strength = 0.0
	body.is_jump_released = true


static func _fall(controller: ApsisController, distance: float) -> void:
	var body: ApsisBody = controller.body
	var count: int = _substep_count(distance, controller.substep())
	var drop: float = distance / count
	for _substep: int in count:
		var start: Vector3 = body.feet
		var reach: float = drop + controller.shapes.tolerance
		var hit: ApsisContact = controller.shapes.first_hit(start, -body.up, reach)
		if hit == null:
			body.feet = start - body.up * drop
			continue
		var end: Vector3 = start - body.up * hit.distance
		if not controller.is_floor(hit.normal):
			var deflected := ApsisDepenetration.along_normals(controller, start - body.up * drop)
			if deflected.is_free:
				end = deflected.feet
		controller.move_to(end)
		if ApsisGround.snap(controller, LANDING_GAP):
			ApsisGround.land(controller)
			return


## What is left of a velocity that runs into these walls.
static func _clip(velocity: Vector3, normals: Array[Vector3]) -> Vector3:
	var clipped: Vector3 = velocity
	for normal: Vector3 in normals:
		clipped -= normal * minf(clipped.dot(normal), 0.0)
	for normal: Vector3 in normals:
		if clipped.dot(normal) < -1e-3:
			return Vector3.ZERO
	return clipped
