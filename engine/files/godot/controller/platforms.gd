class_name ApsisPlatforms
## Moving platforms and conveyors: riding them, being pushed by them, and jumping off them.
##
## Any physics body that has moved since the last tick is a platform.

## A body that has to be pushed further than this share of its radius is crushed.
const CRUSH_DEPTH: float = 0.75


## Lets the platforms carry the body or push it. Returns how far they have moved it.
static func ride(controller: ApsisController) -> Vector3:
	var body: ApsisBody = controller.body
	var start: Vector3 = body.feet
	if controller.platform_seconds > 0.0:
		controller.carried_velocity = Vector3.ZERO
	if body.is_grounded():
		body.ground = _follow(controller, body.ground)
	elif body.is_gripping and body.wall != null:
		body.wall = _follow(controller, body.wall)
	controller.platform_velocity = controller.carried_velocity
	var fastest: float = 0.0
	for contact: ApsisContact in controller.shapes.overlaps(body.feet):
		fastest = maxf(fastest, contact.velocity().length())
	if fastest > 0.0:
		var travel: float = fastest * controller.platform_seconds
		var limit: float = maxf(CRUSH_DEPTH * controller.shapes.radius, travel)
		ApsisDepenetration.push_out_or_crush(controller, limit)
	return body.feet - start


## Returns the velocity of the belt underfoot. It is part of the body's own move, so walls stop it.
static func ride_conveyor(controller: ApsisController) -> Vector3:
	var body: ApsisBody = controller.body
	if not body.is_grounded():
		return Vector3.ZERO
	var belt: Vector3 = ApsisMath.flatten(body.ground.belt_velocity(), body.up)
	controller.platform_velocity += belt
	return belt


## The body takes the platform's velocity into the air with it.
static func leave(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	body.ground = null
	body.lift_speed = controller.platform_velocity.dot(body.up)
	body.lift_clearance = 0.0
	body.inherited_velocity = ApsisMath.flatten(controller.platform_velocity, body.up)


## Keeps the fastest that the platform has moved within the feel's platform memory.
static func remember(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var memory_ticks: int = ApsisTick.count(controller.feel.assist.platform_memory)
	if memory_ticks == 0 or not body.is_grounded():
		body.remembered_velocity = Vector3.ZERO
		body.remembered_ticks = 0
		return
	# A lift that has sunk must not pull a later jump down.
	var sinking: float = minf(controller.platform_velocity.dot(body.up), 0.0)
	var velocity: Vector3 = controller.platform_velocity - body.up * sinking
	if body.remembered_ticks == 0 or velocity.length() >= body.remembered_velocity.length():
		body.remembered_velocity = velocity
		body.remembered_ticks = memory_ticks
	else:
		body.remembered_ticks -= 1


## A jump takes the remembered velocity, if the platform has slowed since.
static func jump_off(controller: ApsisController) -> void:
	if controller.body.remembered_velocity.length() > controller.platform_velocity.length():
		controller.platform_velocity = controller.body.remembered_velocity
	leave(controller)


## With momentum on, a landing keeps the velocity that a platform gave, less that of the new ground.
static func keep_inherited_velocity(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	if not controller.feel.momentum.enabled or body.launch != null:
		return
	if body.inherited_velocity != Vector3.ZERO:
		var carried: Vector3 = body.ground.velocity() + body.ground.belt_velocity()
		body.ground_velocity += ApsisMath.flatten(body.inherited_velocity - carried, body.up)


## The velocity that a platform left the body with, less what one has pushed it by in this tick.
static func unspent_velocity(body: ApsisBody, platform_push: Vector3) -> Vector3:
	var velocity: Vector3 = body.inherited_velocity + body.up * body.lift_speed
	var direction: Vector3 = platform_push.normalized()
	var push_speed: float = platform_push.length() * ApsisTick.PER_SECOND
	return velocity - direction * clampf(velocity.dot(direction), 0.0, push_speed)


## Below the lift that it left, a body falls as any other does. A floaty one would otherwise rise
## for ever.
static func drop_past_lift(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var is_falling_past: bool = body.lift_clearance <= 0.0 and body.vertical_speed <= 0.0
	if is_falling_past and body.coyote_ticks == 0 and not controller.result.has_taken_off():
		body.vertical_speed += body.lift_speed
		body.lift_speed = 0.0


## Moves and turns the body with what it stands on or holds. Returns the contact as it is now.
static func _follow(controller: ApsisController, contact: ApsisContact) -> ApsisContact:
	var now: ApsisContact = contact.followed()
	if now == contact:
		return contact
	var body: ApsisBody = controller.body
	var rotation: Basis = (now.pose.basis * contact.pose.basis.inverse()).orthonormalized()
	# The centre of the rounded foot keeps its distance from a platform that tips.
	var arm: Vector3 = body.feet + body.axis * controller.shapes.radius - contact.pose.origin
	var shift: Vector3 = (now.pose.origin - contact.pose.origin) + (rotation * arm - arm)
	body.heading = ApsisMath.tangent(rotation * body.heading, body.axis)
	body.run_direction = rotation * body.run_direction
	if controller.platform_seconds > 0.0:
		controller.carried_velocity = shift / controller.platform_seconds
	controller.move_to(body.feet + shift)
	return now
