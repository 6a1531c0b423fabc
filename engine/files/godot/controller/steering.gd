class_name ApsisSteering
## Running: from the movement keys to a horizontal velocity.

## The share of the input that must lie against the motion to count as pulling back.
const MIN_BACKWARD: float = 0.01
## Speed over the top speed by less than this factor is rounding.
const MIN_OVERSPEED: float = 1.001


static func steer(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var feel: ApsisFeel = controller.feel
	if not feel.turning.enabled:
		body.run_direction = Vector3.ZERO
	if not controller.effects.steers or _is_delayed(body):
		return
	var wish: Vector3 = controller.wish()
	var top_speed: float = controller.top_speed() * controller.effects.speed_factor
	if feel.slopes.enabled:
		top_speed *= feel.slopes.speed_factor(ApsisGround.hill_normal(controller), wish)
	if feel.turning.enabled:
		wish = feel.turning.turn(body, wish, top_speed, controller.slide_time() == 0.0)
	# A tick on which the body jumps counts as one in the air, so that hopping loses no speed.
	var will_jump: bool = controller.intent.is_jump_pressed or body.jump_buffer_ticks > 0
	if feel.air_strafe.enabled and (will_jump or not body.is_grounded()):
		body.ground_velocity = feel.air_strafe.accelerate(body.ground_velocity, wish, top_speed)
	else:
		body.ground_velocity = _run_toward(controller, wish, top_speed)


static func _is_delayed(body: ApsisBody) -> bool:
	var jump: ApsisSpecialJump = body.special_jump
	return jump != null and body.jump_age < ApsisTick.count(jump.steer_delay)


## The velocity after one tick. On ice it takes at least the ice's time to stop, or to get going.
static func _run_toward(controller: ApsisController, wish: Vector3, top_speed: float) -> Vector3:
	var body: ApsisBody = controller.body
	var run: ApsisRun = controller.feel.run
	var velocity: Vector3 = body.ground_velocity
	var speed: float = velocity.length()
	var stop_time: float = maxf(run.stop_time, controller.slide_time())
	var friction: float = run.friction_speed(speed, top_speed)
	var coasting: Vector3 = _accelerate(body, Vector3.ZERO, friction, stop_time, run.air_friction)
	if wish == Vector3.ZERO:
		return coasting

	var start_time: float = maxf(run.start_time, controller.slide_time())
	var is_pulling_back: bool = wish.dot(velocity) < -MIN_BACKWARD * wish.length() * speed
	var kept: float = speed - _fade(controller) * ApsisTick.SECONDS
	if not is_pulling_back and kept > top_speed * MIN_OVERSPEED:
		var target: Vector3 = wish.normalized() * kept
		return _accelerate(body, target, speed, start_time, run.air_control).limit_length(kept)

	var gain: float = maxf(top_speed, speed)
	var steered: Vector3 = _accelerate(body, wish * top_speed, gain, start_time, run.air_control)
	if run.brakes and is_pulling_back:
		var direction: Vector3 = velocity.normalized()
		steered -= direction * maxf((steered - coasting).dot(direction), 0.0)
	return steered


## How fast speed over the top speed fades, in m/s². It is INF where none is kept.
static func _fade(controller: ApsisController) -> float:
	var body: ApsisBody = controller.body
	var feel: ApsisFeel = controller.feel
	if body.is_crouched and body.stance == feel.crouch:
		return INF
	if feel.momentum.enabled:
		return feel.momentum.fade(body)
	# A special jump keeps its own speed.
	return 0.0 if body.special_jump != null else INF


## The velocity after one tick of an acceleration that would gain [param speed] in [param time].
static func _accelerate(
	body: ApsisBody, target: Vector3, speed: float, time: float, air_share: float
) -> Vector3:
	var grip: float = 1.0 if body.is_grounded() else air_share
	var change: float = grip * speed * ApsisTick.SECONDS / maxf(time, 1e-6)
	return body.ground_velocity.move_toward(target, change)
