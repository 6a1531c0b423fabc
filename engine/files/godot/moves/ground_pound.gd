class_name ApsisGroundPound
extends ApsisMove
## The ground pound: a pause in mid-air, and a drop straight down.

# PARAMETERS: ground_pound


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	if not controller.intent.is_dive_pressed or body.is_grounded():
		return false
	# On a ledge or a climb the same press lets go, and at a diveable wall it swims.
	var is_holding_on: bool = body.is_gripping and body.action != controller.feel.wall_slide
	var can_swim: bool = body.is_touching_wall() and body.wall.is_diveable()
	if is_holding_on or can_swim or ApsisGround.has_floor_within(controller, min_height):
		return false
	# Over a moving platform it keeps pace, and so comes down on it. A throw it leaves.
	if body.launch != null:
		body.inherited_velocity = Vector3.ZERO
	body.end_jump()
	body.coyote_ticks = 0
	return true


func duration_ticks(_controller: ApsisController) -> int:
	return ApsisTick.count(pause)


func tick(controller: ApsisController, ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	if body.is_grounded() or body.reorient_ticks > 0:
		return false
	controller.effects.steers = false
	controller.effects.falls = false
	controller.effects.jumping = ApsisEffects.Jumping.BLOCKED
	body.ground_velocity = Vector3.ZERO
	body.vertical_speed = 0.0 if ticks_left > 0 else -speed
	return true
