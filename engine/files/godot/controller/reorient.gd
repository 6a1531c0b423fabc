class_name ApsisReorient
## Following gravity: round a planet, and from one field to another.

## The seconds that a body takes to turn upright under new gravity.
const REORIENT_TIME: float = 0.3
## New gravity turns a body right over if the cosine between the old up and the new is under this.
const TURNED_OVER_COS: float = -0.8
## Another field takes over only when it is these metres nearer, or for a small body, by its height.
const HYSTERESIS: float = 1.0


static func update_gravity(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var center: Vector3 = controller.center()
	var height: float = controller.shapes.height
	var tree: SceneTree = controller.shapes.tree()
	var gravity := ApsisGravity.at(tree, center, body.gravity, minf(height, HYSTERESIS))
	if gravity.pulls_like(body.gravity):
		body.gravity = gravity
	else:
		change_gravity(controller, gravity)
	if body.reorient_ticks == 0:
		return

	# It turns about its centre, by an even share of what is left.
	if body.axis.dot(body.up) > 0.0:
		body.roll_axis = Vector3.ZERO
	var shortest: Vector3 = ApsisMath.direction_or(body.axis.cross(body.up), body.right())
	var pivot: Vector3 = ApsisMath.direction_or(body.roll_axis, shortest)
	var angle: float = body.axis.angle_to(body.up) / body.reorient_ticks
	body.reorient_ticks -= 1
	body.tilt_to(body.axis.rotated(pivot, angle).normalized())
	controller.move_to(center - body.axis * (height / 2.0))
	ApsisDepenetration.push_out_or_crush(controller, height)


## The body keeps its velocity, and begins to turn upright.
static func change_gravity(controller: ApsisController, gravity: ApsisGravity) -> void:
	var body: ApsisBody = controller.body
	var velocity: Vector3 = body.velocity()
	var is_between_planets: bool = body.gravity.is_curved() and gravity.is_curved()
	var up: Vector3 = gravity.up_at(controller.center())
	# Turned right over, it rolls about the way that it is running, so that the keys which are held
	# still lead that way and not back out of the zone.
	body.roll_axis = Vector3.ZERO
	if not is_between_planets and up.dot(body.axis) < TURNED_OVER_COS:
		var travel: Vector3 = ApsisMath.flatten(body.ground_velocity, body.axis)
		body.roll_axis = ApsisMath.direction_or(travel, body.heading)
	body.gravity = gravity
	body.up = up
	body.vertical_speed = velocity.dot(up)
	body.ground_velocity = ApsisMath.flatten(body.ground_velocity, up)
	body.inherited_velocity = ApsisMath.flatten(velocity, up) - body.ground_velocity
	body.ground = null
	body.end_lift()
	body.end_jump()
	body.coyote_ticks = 0
	body.reorient_ticks = ApsisTick.count(REORIENT_TIME)


## Turns the body and its velocity with up, so that a planet's curve throws nobody off.
static func align_to_gravity(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	if not body.gravity.is_curved():
		return
	var is_turning: bool = body.reorient_ticks > 0
	var up: Vector3 = body.gravity.up_at(controller.center() if is_turning else body.feet)
	body.ground_velocity = ApsisMath.parallel_transport(body.ground_velocity, body.up, up)
	body.inherited_velocity = ApsisMath.parallel_transport(body.inherited_velocity, body.up, up)
	body.up = up
	if not is_turning:
		body.tilt_to(up)
