class_name ApsisRunningJump
extends ApsisSpecialJump
## A jump that grows with the run: the plain jump from a stand, and this one at top speed.

# PARAMETERS: running_jump


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not controller.body.can_jump_from_ground() or controller.speed_share() == 0.0:
		return false
	carry_run(controller)
	return true


func weight(speed_share: float) -> float:
	return minf(speed_share, 1.0)
