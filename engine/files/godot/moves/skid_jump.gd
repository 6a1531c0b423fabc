class_name ApsisSkidJump
extends ApsisSpecialJump
## The skid jump, or side flip: a high jump the other way, out of a skid.

# PARAMETERS: skid_jump


func is_enabled(feel: ApsisFeel) -> bool:
	return enabled and feel.skid.enabled


func try_start(controller: ApsisController) -> bool:
	if not controller.body.can_jump_from_ground() or controller.body.action != controller.feel.skid:
		return false
	set_off(controller, controller.wish().normalized())
	return true
