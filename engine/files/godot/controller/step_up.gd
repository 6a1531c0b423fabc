class_name ApsisStepUp
## Stepping up: onto a kerb, and up stairs.

## Where a move ends if it climbs nothing.
const NO_STEP: Vector3 = Vector3.INF
## How far behind an edge its tread is looked for, in metres.
const TREAD_PROBE: float = 0.005
## The margin that Godot gives a shape by default, in metres.
const EDGE_RADIUS: float = 0.04
## A move that meets several stairs is made in substeps no longer than this, in metres.
const SHORTEST_TREAD: float = 0.03
const MAX_SUBSTEPS: int = 16
## The share of a move that a step has to gain. Short of it, the body is running along a kerb.
const MIN_GAIN: float = 0.01


## A move made from a step higher, and set down again.
class Attempt:
	var feet: Vector3
	## What it came down on.
	var contact: ApsisContact
	## That is a tread, and no higher than the step-up.
	var is_step: bool
	## It met a wall up there too.
	var is_blocked: bool


## Tries a move again from a step higher. Returns where it ends, if that is further than
## [param blocked_at], and otherwise [constant NO_STEP].
static func try_step(controller: ApsisController, step: Vector3, blocked_at: Vector3) -> Vector3:
	var body: ApsisBody = controller.body
	if controller.feel.run.step_up <= 0.0 or not body.is_grounded():
		return NO_STEP
	var attempt: Attempt = _attempt(controller, body.feet, body.ground, step, blocked_at)
	if attempt == null:
		return NO_STEP
	var stepped: Vector3 = attempt.feet if attempt.is_step else NO_STEP
	if attempt.contact.is_terrain() or (attempt.is_step and not attempt.is_blocked):
		return stepped
	# The move may span several stairs that are each low enough.
	var climbed: Vector3 = _climb_in_substeps(controller, step)
	var to_beat: Vector3 = stepped if attempt.is_step else blocked_at
	return climbed if climbed.is_finite() and _is_further(climbed, to_beat, step) else stepped


## Tells the edge of a stair from a steep slope, by a ray from above just behind the contact.
static func has_tread_behind(controller: ApsisController, contact: ApsisContact) -> bool:
	if controller.is_floor(contact.normal):
		return true
	var up: Vector3 = controller.body.up
	var cosine: float = contact.normal.dot(up)
	var outward: Vector3 = ApsisMath.flatten(contact.normal, up)
	var behind: float = maxf(TREAD_PROBE * cosine, 4.0 * controller.shapes.tolerance)
	# The ray starts above the slope, should that go on.
	var height: float = TREAD_PROBE + behind * outward.length() / maxf(cosine, 0.01)
	var from: Vector3 = contact.point - outward.normalized() * behind + up * height
	var hit: ApsisContact = controller.shapes.cast_ray(from, -up, height + 6.0 * behind)
	# Jolt rounds a box's edges for shapes and not for rays, so the ray may have started inside it.
	if hit != null and hit.normal == Vector3.ZERO:
		hit = controller.shapes.cast_ray(from + up * EDGE_RADIUS, -up, EDGE_RADIUS)
	return hit != null and controller.is_floor(hit.normal)


## Returns null if it gets no further than [param blocked_at], or comes down on nothing.
static func _attempt(
	controller: ApsisController,
	feet: Vector3,
	ground: ApsisContact,
	step: Vector3,
	blocked_at: Vector3
) -> Attempt:
	var up: Vector3 = controller.body.up
	var shapes: ApsisShapes = controller.shapes
	var step_height: float = controller.feel.run.step_up
	var headroom: float = shapes.clear_distance(feet, up, step_height)
	var raised := ApsisCollideAndSlide.slide(controller, feet + up * headroom, step)
	if not raised.is_free:
		return null
	var attempt := Attempt.new()
	attempt.is_blocked = raised.wall != null
	# A stair that is met at the very end of a move holds it back by next to nothing, but squarely.
	var held_back: Vector3 = ApsisMath.flatten(raised.feet - blocked_at, up)
	var squareness: float = held_back.normalized().dot(step.normalized())
	var is_square: bool = (
		held_back.length() > shapes.tolerance / 2.0 and squareness > sqrt(MIN_GAIN)
	)
	var gains_enough: bool = _is_further(raised.feet, blocked_at, step)
	if not gains_enough and (attempt.is_blocked or not is_square):
		return null
	var hit: ApsisContact = shapes.first_hit(raised.feet, -up, headroom + ApsisGround.SNAP)
	if hit == null or (not gains_enough and hit.is_terrain()):
		return null
	var is_low_enough: bool = (hit.point - ground.point).dot(up) <= step_height + 1e-3
	attempt.feet = raised.feet - up * hit.distance
	attempt.contact = hit
	attempt.is_step = is_low_enough and has_tread_behind(controller, hit)
	return attempt


## Where the move ends when each stair is measured from the one before.
static func _climb_in_substeps(controller: ApsisController, displacement: Vector3) -> Vector3:
	var count: int = mini(ceili(displacement.length() / SHORTEST_TREAD), MAX_SUBSTEPS)
	var step: Vector3 = displacement / count
	var feet: Vector3 = controller.body.feet
	var ground: ApsisContact = controller.body.ground
	var has_climbed: bool = false
	for _substep: int in count:
		var slid := ApsisCollideAndSlide.slide(controller, feet, step)
		if not slid.is_free:
			return NO_STEP
		if slid.wall != null:
			var attempt: Attempt = _attempt(controller, feet, ground, step, slid.feet)
			if attempt != null and attempt.is_step:
				feet = attempt.feet
				ground = attempt.contact
				has_climbed = true
				continue
		feet = slid.feet
		var below := controller.shapes.first_hit(feet, -controller.body.up, ApsisGround.SNAP)
		if below != null and controller.is_floor(below.normal):
			ground = below
	return feet if has_climbed else NO_STEP


## Whether one end of a move is further along it than another.
static func _is_further(feet: Vector3, other: Vector3, step: Vector3) -> bool:
	return (feet - other).dot(step) > MIN_GAIN * step.length_squared()
