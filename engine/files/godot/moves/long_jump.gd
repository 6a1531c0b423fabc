class_name ApsisLongJump
extends ApsisSpecialJump
## The long jump: low and far, from a crouch at speed.

# PARAMETERS: long_jump


func is_enabled(feel: ApsisFeel) -> bool:
	return enabled and feel.crouch.enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var speed_share: float = controller.speed_share()
	if not controller.feel.crouch.is_jumped_from(controller) or speed_share == 0.0:
		return false
	if body.crouch_ticks_ago <= ApsisTick.count(window) and controller.wish() != Vector3.ZERO:
		speed_share = maxf(speed_share, body.crouch_speed_share)
	if speed_share < min_speed:
		return false
	var run: Vector3 = body.ground_velocity
	set_off(controller, run.normalized())
	# A slide downhill may be faster still.
	if body.ground_velocity.length() < run.length():
		body.ground_velocity = run
	return true
