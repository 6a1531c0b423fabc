class_name ApsisGround
## The ground check: finding the floor under a body, and snapping down to it.

## How far below a standing body the floor is always looked for, in metres.
const SNAP: float = 0.02
## Two things that are met within these metres of each other are met together.
const TIE_DISTANCE: float = 1e-4
const MAX_SLIDE_SUBSTEPS: int = 64


## The nearest things under a body: one that can be stood on, and one that cannot.
class Probe:
	var standable: ApsisContact
	var steep: ApsisContact

	## Whether the steep one is met first, and is no part of a planet.
	func is_steep_object_first() -> bool:
		if steep == null or steep.is_terrain():
			return false
		return standable == null or steep.distance + TIE_DISTANCE < standable.distance


static func stay_on(controller: ApsisController, max_drop: float) -> void:
	if not snap(controller, max_drop):
		ApsisPlatforms.leave(controller)
		controller.body.coyote_ticks = ApsisTick.count(controller.feel.assist.coyote_time)


## Sets the body down on a floor within [param max_drop] below it. Returns whether it is grounded.
static func snap(controller: ApsisController, max_drop: float) -> bool:
	var body: ApsisBody = controller.body
	var probe: Probe = _probe(controller, body.feet, max_drop)
	var ground: ApsisContact
	if probe.is_steep_object_first():
		ground = _slide_down_to_floor(controller, max_drop)
	else:
		ground = _drop_to_floor(controller, probe)
	if ground == null and probe.steep != null:
		ground = ApsisDepenetration.wedge_contact(controller)
	body.ground = ground
	return body.is_grounded()


## Ends a fall.
static func land(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	if body.special_jump != null:
		body.special_jump.land(body)
	ApsisPlatforms.keep_inherited_velocity(controller)
	controller.result.has_landed = true
	controller.result.landing_speed = maxf(-body.vertical_speed, 0.0)
	body.vertical_speed = 0.0
	body.inherited_velocity = Vector3.ZERO
	body.landed_jump = body.special_jump
	body.landing_ticks_ago = 0 if body.is_jumping else ApsisBody.NEVER
	body.end_jump()
	body.end_lift()
	body.has_spare_press = false
	body.is_gripping = false
	body.restore_air_moves()
	body.coyote_ticks = 0


## The normal of the hill that the body stands on, for slopes and slides. On a stair's edge the
## contact's own normal leans, so a ray asks the surface itself.
static func hill_normal(controller: ApsisController) -> Vector3:
	var body: ApsisBody = controller.body
	if not body.is_grounded():
		return body.up
	if body.ground.is_terrain() and controller.is_floor(body.ground.normal):
		return body.ground.normal
	var radius: float = controller.shapes.radius
	var ankle: Vector3 = body.feet + body.up * radius
	var hit: ApsisContact = controller.shapes.cast_ray(ankle, -body.up, 3.0 * radius)
	return hit.normal if hit != null and controller.is_floor(hit.normal) else body.up


## Whether the body would meet a floor within these metres, straight down.
static func has_floor_within(controller: ApsisController, distance: float) -> bool:
	var body: ApsisBody = controller.body
	var is_floor := func(hit: ApsisContact) -> bool: return controller.is_floor(hit.normal)
	return controller.shapes.sweep(body.feet, -body.up, distance, is_floor).any(is_floor)


## Whether a press of Jump will still be in the jump buffer at the landing.
static func is_about_to_land(controller: ApsisController) -> bool:
	var time_left: float = maxi(controller.body.jump_buffer_ticks - 1, 0) * ApsisTick.SECONDS
	var fall: float = -controller.body.vertical_speed * time_left
	return fall > 0.0 and has_floor_within(controller, fall)


static func _drop_to_floor(controller: ApsisController, probe: Probe) -> ApsisContact:
	if probe.standable == null:
		return null
	var feet: Vector3 = controller.body.feet - controller.body.up * probe.standable.distance
	if probe.steep != null and probe.steep.distance < probe.standable.distance:
		var pushed := ApsisDepenetration.sideways(controller, feet)
		if not pushed.is_free:
			return null
		feet = pushed.feet
	controller.body.feet = feet
	return probe.standable


## Sweeps the capsule down by up to [param max_drop].
static func _probe(controller: ApsisController, feet: Vector3, max_drop: float) -> Probe:
	var up: Vector3 = controller.body.up
	var can_stand := func(hit: ApsisContact) -> bool:
		return controller.is_floor(hit.normal) or _is_step(controller, feet, hit)
	var probe := Probe.new()
	for hit: ApsisContact in controller.shapes.sweep(feet, -up, max_drop, can_stand):
		if can_stand.call(hit):
			probe.standable = _nearer(hit, probe.standable, up)
		else:
			probe.steep = _nearer(hit, probe.steep, up)
	return probe


## Of two at one height, as at a seam, the more level wins.
static func _nearer(hit: ApsisContact, other: ApsisContact, up: Vector3) -> ApsisContact:
	if other == null:
		return hit
	var more_level: float = (hit.normal - other.normal).dot(up)
	return hit if hit.distance - other.distance < TIE_DISTANCE * more_level else other


## Whether the body is part of the way up a ledge that is no higher than the step-up.
static func _is_step(controller: ApsisController, feet: Vector3, contact: ApsisContact) -> bool:
	var body: ApsisBody = controller.body
	var step_up: float = controller.feel.run.step_up
	if not body.is_grounded() or step_up == 0.0 or (contact.point - feet).dot(body.up) >= step_up:
		return false
	# Running along a straight edge is not running at it, whichever way the rounding falls.
	var slack: float = 1e-3 * body.ground_velocity.length()
	var is_run_at: bool = body.ground_velocity.dot(contact.normal) < -slack
	return is_run_at and ApsisStepUp.has_tread_behind(controller, contact)


## Lowers the body down what is too steep, as off the edge of a stair, until it meets a floor. It
## keeps to the surface, since a floor seen through a solid may be a face hidden inside it.
static func _slide_down_to_floor(controller: ApsisController, max_drop: float) -> ApsisContact:
	var start: Vector3 = controller.body.feet
	var up: Vector3 = controller.body.up
	var count: int = clampi(ceili(2.0 * max_drop / controller.substep()), 1, MAX_SLIDE_SUBSTEPS)
	for substep: int in range(1, count + 1):
		var depth: float = max_drop * substep / count
		var lowered := ApsisDepenetration.sideways(controller, start - up * depth)
		if not lowered.is_free:
			return null
		# The edge of the next stair pushes the body out a little too far.
		var probe: Probe = _probe(controller, lowered.feet, SNAP)
		var ground: ApsisContact = probe.standable
		if ground == null:
			continue
		var tolerance: float = controller.shapes.tolerance
		if probe.is_steep_object_first() and ground.is_behind(probe.steep, tolerance):
			continue
		# Down to that floor's plane and no further, so that the length of a substep leaves no trace.
		var normal: Vector3 = ground.normal if controller.is_floor(ground.normal) else up
		var drop: float = (start - lowered.feet).dot(normal) / up.dot(normal) + ground.distance
		var landed := ApsisDepenetration.sideways(controller, start - up * drop)
		if not landed.is_free:
			return null
		controller.body.feet = landed.feet
		return ground
	return null
