class_name ApsisDash
extends ApsisMove
## A burst of speed in a straight line, on the ground or in the air.

# PARAMETERS: dash


func is_enabled(_feel: ApsisFeel) -> bool:
	return speed > 0.0 and ApsisTick.count(time) > 0


func restarts() -> bool:
	return true


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	if not controller.intent.is_dash_pressed or (once_in_air and body.has_dashed_in_air):
		return false
	body.has_dashed_in_air = not body.is_grounded()
	var direction: Vector3 = ApsisMath.direction_or(controller.wish(), body.facing())
	body.ground_velocity = direction * speed
	body.face(direction)
	if hover:
		body.end_jump()
	return true


func duration_ticks(_controller: ApsisController) -> int:
	return ApsisTick.count(time)


func cooldown_ticks() -> int:
	return ApsisTick.count(time) + ApsisTick.count(cooldown)


func tick(controller: ApsisController, ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	if ticks_left == 0:
		body.ground_velocity = body.ground_velocity.limit_length(controller.top_speed())
		return false
	controller.effects.steers = false
	if hover and not body.is_jumping:
		body.vertical_speed = 0.0
		controller.effects.falls = false
	return true
