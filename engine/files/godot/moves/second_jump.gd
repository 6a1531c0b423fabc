class_name ApsisSecondJump
extends ApsisSpecialJump
## The second jump of a chain, pressed as a plain one lands.

# PARAMETERS: second_jump


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	if not body.can_jump_from_ground() or body.landing_ticks_ago > maxi(ApsisTick.count(window), 1):
		return false
	if body.landed_jump != null and body.landed_jump != controller.feel.running_jump:
		return false
	carry_run(controller)
	return true
