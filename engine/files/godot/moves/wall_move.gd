class_name ApsisWallMove
extends ApsisMove
## What the wall moves share: reading the keys against a wall, holding on, climbing, and finding a
## ledge.

## The keys point at a wall, or away from it, if this much of their full strength lies that way.
const MIN_PUSH: float = 0.3
## Ticks after letting go before the body can take hold again.
const LET_GO_TICKS: int = 20
## Ticks after a jump before a climb can start.
const JUMP_TICKS: int = 10
## The least speed at which a body that holds on presses toward its wall, in m/s.
const GRIP_SPEED: float = 0.2
# The way onto a ledge starts this far out from the wall, to pass a lip, and ends this far in from
# there. In radii of the body.
const LEDGE_OUTSET: float = 0.15
const LEDGE_INSET: float = 1.3
## A climber pulls up onto a top that is within this share of its height over its feet.
const TOP_OUT_HEIGHT: float = 0.5


func pushes_into_wall(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	return body.is_touching_wall() and controller.wish().dot(body.wall_normal) < -MIN_PUSH


func pulls_away_from_wall(controller: ApsisController) -> bool:
	return controller.wish().dot(controller.body.wall_normal) > MIN_PUSH


## Holds the body against the wall for this tick, where neither gravity nor steering moves it.
func hold_on(controller: ApsisController) -> void:
	controller.effects.grips = true
	controller.effects.steers = false
	controller.effects.falls = false
	controller.effects.jumping = ApsisEffects.Jumping.FROM_GRIP
	var body: ApsisBody = controller.body
	body.end_jump()
	body.restore_air_moves()
	body.face(-body.wall_normal)
	body.vertical_speed = 0.0
	var closing_speed: float = maxf(body.wall.gap, 0.0) / ApsisTick.SECONDS
	body.ground_velocity = -body.wall_normal * (GRIP_SPEED + closing_speed)


## A climb cannot start while the body is still rising from a jump.
func try_start_climbing(controller: ApsisController, climb_speed: float) -> bool:
	var body: ApsisBody = controller.body
	if body.vertical_speed > climb_speed or (body.is_jumping and body.jump_age < JUMP_TICKS):
		return false
	_aim_climb_keys(body)
	return true


## One tick of a climb: keys toward the wall go up, those away from it down, and the others along.
func climb_along(controller: ApsisController, climb_speed: float) -> bool:
	var body: ApsisBody = controller.body
	var keys: Vector2 = controller.intent.movement.limit_length(1.0)
	if keys == Vector2.ZERO:
		_aim_climb_keys(body)
	var upward: float = keys.dot(body.climb_keys)
	if body.is_grounded() and upward <= MIN_PUSH:
		return false
	hold_on(controller)
	var sideways: Vector3 = body.up.cross(body.wall_normal) * keys.cross(body.climb_keys)
	# A wall that leans back falls away from a body that goes straight up.
	var lean: float = maxf(body.wall.normal.dot(body.up), 0.0)
	var inward: Vector3 = -body.wall_normal * maxf(upward, 0.0) * 2.0 * lean
	body.ground_velocity += (sideways + inward) * climb_speed
	body.vertical_speed = upward * climb_speed
	body.pull_up_height = NAN
	if upward > MIN_PUSH:
		var ledge: float = find_ledge(controller, TOP_OUT_HEIGHT * controller.shapes.height)
		if not is_nan(ledge):
			# By the time that it pulls up, this tick's climb is behind it.
			body.pull_up_height = maxf(ledge - body.vertical_speed * ApsisTick.SECONDS, 0.0)
	return true


## How far over the feet the top of the wall is. It is NAN if that is over [param highest], or there
## is no room on it. The capsule itself is swept up, in and down, so any shape of ledge will do.
func find_ledge(controller: ApsisController, highest: float) -> float:
	var body: ApsisBody = controller.body
	var shapes: ApsisShapes = controller.shapes
	var start: Vector3 = body.feet + body.wall_normal * LEDGE_OUTSET * shapes.radius
	var rise: float = shapes.clear_distance(start, body.up, highest)
	var raised: Vector3 = start + body.up * rise
	var inset: float = LEDGE_INSET * shapes.radius + maxf(body.wall.gap, 0.0)
	if shapes.first_hit(raised, -body.wall_normal, inset) != null:
		return NAN
	var top: ApsisContact = shapes.first_hit(raised - body.wall_normal * inset, -body.up, rise)
	return rise - top.distance if top != null and controller.is_floor(top.normal) else NAN


## Takes the keys that point at the wall as those that go up. They keep that meaning for as long as
## any is held, so that a climber goes round a pillar or a corner and not down it.
func _aim_climb_keys(body: ApsisBody) -> void:
	var forward: Vector3 = body.forward()
	var right: Vector3 = forward.cross(body.up)
	body.climb_keys = -Vector2(body.wall_normal.dot(right), body.wall_normal.dot(forward))
