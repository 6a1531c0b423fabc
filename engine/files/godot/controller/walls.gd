class_name ApsisWalls
## Finding the wall that the wall moves use, and holding on to it.

## A wall is touched within this share of the body's radius.
const TOUCHING_RADII: float = 0.2
## A face is a wall if it looks up or down by no more than this sine: 30 degrees.
const MAX_WALL_LEAN: float = 0.5
## In m/s.
const MIN_LEAVING_SPEED: float = 0.5


static func sense(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	# Over the edge there is no wall to touch, and the way onto the ledge must not change.
	if body.action == controller.feel.pull_up:
		return
	var is_in_the_open: bool = body.is_grounded() and body.blocking_wall == null
	if is_in_the_open or body.reorient_ticks > 0 or not controller.feel.has_wall_moves():
		body.wall = null
		return
	var was_touching: bool = body.is_touching_wall()
	var wall: ApsisContact = _nearest(controller)
	# The side of the platform that it is running off is no wall to jump from.
	var is_leaving: bool = (
		wall != null and body.ground_velocity.dot(wall.normal) >= MIN_LEAVING_SPEED
	)
	if wall == null or (is_leaving and not was_touching):
		body.wall_ticks_ago += 1
		return
	body.wall = wall
	body.wall_normal = ApsisMath.flatten(wall.normal, body.up).normalized()
	body.wall_ticks_ago = 0
	body.has_run_into_wall = body.blocking_wall != null or (was_touching and body.has_run_into_wall)


## Call once the action has run. A body that lets go takes the wall's velocity with it.
static func update_grip(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	if controller.effects.grips:
		body.ground = null
		body.inherited_velocity = Vector3.ZERO
		body.end_lift()
		body.coyote_ticks = 0
	elif body.is_gripping and not body.is_grounded():
		ApsisPlatforms.leave(controller)
	body.is_gripping = controller.effects.grips


## Of several, the one that it holds, or else the one that the keys point at most squarely.
static func _nearest(controller: ApsisController) -> ApsisContact:
	var body: ApsisBody = controller.body
	var is_holding: bool = body.is_gripping and body.wall != null
	var preferred: Vector3 = -body.wall_normal if is_holding else controller.wish()
	var max_gap: float = TOUCHING_RADII * controller.shapes.radius
	var best: ApsisContact = null
	var best_rank: float = INF
	for contact: ApsisContact in controller.shapes.outer_contacts(body.feet, max_gap):
		if absf(contact.normal.dot(body.up)) > MAX_WALL_LEAN or controller.is_floor(contact.normal):
			continue
		var rank: float = contact.gap / max_gap + contact.normal.dot(preferred)
		if rank < best_rank:
			best = contact
			best_rank = rank
	return best
