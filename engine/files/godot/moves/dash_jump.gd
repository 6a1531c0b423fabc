class_name ApsisDashJump
extends ApsisSpecialJump
## The dash jump: a jump out of a dash along the ground, which carries its speed.

# PARAMETERS: dash_jump


func is_enabled(feel: ApsisFeel) -> bool:
	return enabled and feel.dash.is_enabled(feel)


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	if body.action != controller.feel.dash or not body.can_jump_from_ground():
		return false
	set_off(controller, ApsisMath.direction_or(body.ground_velocity, body.facing()))
	return true
