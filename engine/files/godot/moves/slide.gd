class_name ApsisSlide
extends ApsisMove
## Sliding: a crouch at speed, which keeps that speed and gains more downhill.

## A slide ends under this share of the speed that starts one.
const END_SPEED_SHARE: float = 0.5
## In m/s. No hill speeds a slide up past this.
const MAX_SPEED: float = 200.0

# PARAMETERS: slide


func is_enabled(feel: ApsisFeel) -> bool:
	return enabled and feel.crouch.enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	# Only from standing, or each slide would end in a crouch that starts the next.
	if not controller.feel.crouch.is_held(controller) or body.is_crouched:
		return false
	if controller.speed_share() < min_speed:
		return false
	if body.slide_boost_ticks == 0 and controller.speed_share() < boost:
		body.ground_velocity = body.ground_velocity.normalized() * boost * controller.top_speed()
	body.slide_boost_ticks = ApsisTick.count(boost_wait)
	return true


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	controller.effects.crouches = controller.feel.crouch.is_held(controller)
	if not controller.effects.crouches or controller.speed_share() < END_SPEED_SHARE * min_speed:
		return false
	controller.effects.steers = false
	# A dash keeps its own line and speed.
	if body.action != null:
		return true
	var wish: Vector3 = controller.wish()
	var max_turn: float = deg_to_rad(turn_rate) * wish.length() * ApsisTick.SECONDS
	var angle: float = ApsisMath.turn_between(body.ground_velocity, wish, body.up, max_turn)
	var normal: Vector3 = ApsisGround.hill_normal(controller)
	var downhill: Vector3 = ApsisMath.flatten(normal, body.up) * normal.dot(body.up)
	var pull: Vector3 = downhill * controller.feel.gravity * slope_pull * ApsisTick.SECONDS
	var pulled: Vector3 = body.ground_velocity.rotated(body.up, angle) + pull
	var braking: float = controller.braking_on_ice(friction) * ApsisTick.SECONDS
	var limit: float = maxf(MAX_SPEED, body.ground_velocity.length())
	body.ground_velocity = pulled.move_toward(Vector3.ZERO, braking).limit_length(limit)
	body.face(ApsisMath.direction_or(body.ground_velocity, body.facing()))
	return true
