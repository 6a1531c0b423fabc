class_name ApsisJumping
## The jump formula and its assists: coyote time, the jump buffer, variable height and air jumps.


## Looks ahead for a landing, so that a press just before one does not spend an air jump. A buffered
## press is judged afresh on each tick, so it is an air jump as soon as the landing is missed.
static func may_air_jump(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var assist: ApsisAssist = controller.feel.assist
	var buffer: int = body.jump_buffer_ticks
	if controller.intent.is_jump_pressed:
		buffer = 1 + ApsisTick.count(assist.jump_buffer)
	# A press that was meant for a spring must not cut its throw short.
	if buffer == 0 or ApsisLaunching.is_rising(body) or body.air_jumps_used >= assist.air_jumps:
		return false
	return body.can_jump_from_ground() or not _lands_within(controller, buffer - 1)


## Works out the vertical speed for this tick.
static func update(controller: ApsisController, air_jump_allowed: bool) -> void:
	var body: ApsisBody = controller.body
	_handle_press(controller, air_jump_allowed)
	body.coyote_ticks = maxi(body.coyote_ticks - 1, 0)
	body.has_spare_press = body.has_spare_press and controller.intent.is_jump_held
	if body.is_grounded() or not controller.effects.falls:
		return
	ApsisPlatforms.drop_past_lift(controller)
	_cut_if_released(controller)
	var pulse: float = _next_pulse(controller)

	var jump: ApsisJump = controller.feel.jump
	var kept: float = ApsisMath.single(ApsisMath.single(jump.momentum) * body.vertical_speed)
	var speed: float = ApsisMath.single(kept + pulse) - _speed_lost_to_gravity(controller)
	var max_fall_speed: float = minf(jump.max_fall_speed, controller.effects.max_fall_speed)
	body.vertical_speed = ApsisMath.single(maxf(speed, -max_fall_speed))
	body.lift_clearance += body.vertical_speed * ApsisTick.SECONDS


## With the keys held as they are, and no jump.
static func _lands_within(controller: ApsisController, ticks: int) -> bool:
	var trial: ApsisController = controller.trial()
	trial.body.jump_buffer_ticks = 0
	var intent: ApsisIntent = controller.intent.sustained()
	intent.turn = controller.intent.turn
	intent.is_dash_pressed = controller.intent.is_dash_pressed
	intent.is_dive_pressed = controller.intent.is_dive_pressed
	for _tick: int in ticks:
		trial.run_tick(intent)
		if trial.body.is_grounded():
			return true
		intent = intent.sustained()
	return false


static func _speed_lost_to_gravity(controller: ApsisController) -> float:
	var body: ApsisBody = controller.body
	var feel: ApsisFeel = controller.feel
	var loss: float = ApsisMath.single(ApsisMath.single(feel.gravity) / ApsisTick.PER_SECOND)
	if body.special_jump != null:
		loss *= lerpf(1.0, body.special_jump.gravity, body.special_jump_weight)
	if body.vertical_speed < 0.0:
		loss *= feel.jump.fall_multiplier
	var is_held: bool = body.is_jumping and not body.is_jump_released and body.jump_age > 1
	if is_held and absf(body.vertical_speed) < ApsisMath.single(feel.assist.hang_speed):
		loss *= feel.assist.hang_gravity
	return ApsisMath.single(loss)


static func _handle_press(controller: ApsisController, air_jump_allowed: bool) -> void:
	var body: ApsisBody = controller.body
	var assist: ApsisAssist = controller.feel.assist
	if controller.intent.is_jump_pressed:
		body.jump_buffer_ticks = 1 + ApsisTick.count(assist.jump_buffer)
	var is_allowed: bool = controller.effects.jumping != ApsisEffects.Jumping.BLOCKED
	var is_asked: bool = body.jump_buffer_ticks > 0
	if ((is_asked and is_allowed) or body.is_bouncing) and _try_special_jump(controller):
		return
	if not is_asked:
		return
	var is_on_wall: bool = controller.effects.jumping == ApsisEffects.Jumping.FROM_GRIP
	if is_allowed and (body.can_jump_from_ground() or is_on_wall):
		controller.result.has_jumped = true
		_start(controller, 1.0)
	elif is_allowed and air_jump_allowed:
		controller.result.has_air_jumped = true
		body.air_jumps_used += 1
		_start(controller, assist.air_jump_strength)
	else:
		body.jump_buffer_ticks -= 1
		body.has_spare_press = body.has_spare_press or controller.intent.is_jump_pressed


## Returns whether one of the feel's special jumps started. It ends the body's action.
static func _try_special_jump(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var speed_share: float = controller.speed_share()
	var jump := (
		ApsisMoveMachine.start(controller, controller.feel.jumps(), null) as ApsisSpecialJump
	)
	body.is_bouncing = false
	if jump == null:
		return false
	controller.result.has_jumped = true
	_start(controller, 1.0)
	body.action = null
	body.special_jump = jump
	body.special_jump_weight = jump.weight(speed_share)
	return true


static func _start(controller: ApsisController, strength: float) -> void:
	var body: ApsisBody = controller.body
	body.vertical_speed = 0.0
	if body.is_grounded():
		ApsisPlatforms.jump_off(controller)
	elif body.is_gripping:
		ApsisPlatforms.leave(controller)
		body.is_gripping = false
		body.action = null
	body.is_jumping = true
	body.special_jump = null
	body.jump_age = 0
	body.jump_strength = strength
	body.is_jump_released = false
	body.jump_buffer_ticks = 0
	body.coyote_ticks = 0
	body.has_spare_press = false
	body.landing_ticks_ago = ApsisBody.NEVER
	controller.effects = ApsisEffects.new()


## Variable jump height.
static func _cut_if_released(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var assist: ApsisAssist = controller.feel.assist
	if not body.is_jumping or body.is_jump_released or controller.intent.is_jump_held:
		return
	if body.special_jump != null and body.special_jump.full_height:
		return
	if body.jump_age < maxi(ApsisTick.count(assist.shortest_hold), 1):
		return
	body.is_jump_released = true
	if assist.release_cut > 0.0:
		body.jump_strength = 0.0
		body.vertical_speed -= maxf(body.vertical_speed, 0.0) * assist.release_cut


## Worked out from the feel on each tick, so that an edit acts in mid-air.
static func _next_pulse(controller: ApsisController) -> float:
	var body: ApsisBody = controller.body
	var jump: ApsisJump = controller.feel.jump
	if not body.is_jumping:
		return 0.0
	var age: int = body.jump_age
	body.jump_age += 1
	if age >= jump.pulse_count:
		return 0.0
	var pulse: float = body.jump_strength * jump.pulse * pow(jump.decay, age)
	if body.special_jump != null:
		pulse *= lerpf(1.0, body.special_jump.strength, body.special_jump_weight)
	return ApsisMath.single(pulse)
