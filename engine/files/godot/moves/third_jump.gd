class_name ApsisThirdJump
extends ApsisSpecialJump
## The third jump of a chain, pressed at speed as the second lands.

# PARAMETERS: third_jump


func is_enabled(feel: ApsisFeel) -> bool:
	return enabled and feel.second_jump.enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	if not body.can_jump_from_ground() or body.landing_ticks_ago > maxi(ApsisTick.count(window), 1):
		return false
	if body.landed_jump != controller.feel.second_jump or controller.speed_share() < min_speed:
		return false
	carry_run(controller)
	return true
