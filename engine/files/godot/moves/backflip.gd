class_name ApsisBackflip
extends ApsisSpecialJump
## The backflip: a high jump backward, from a crouch.

# PARAMETERS: backflip


func is_enabled(feel: ApsisFeel) -> bool:
	return enabled and feel.crouch.enabled


func try_start(controller: ApsisController) -> bool:
	if (
		not controller.feel.crouch.is_jumped_from(controller)
		or controller.speed_share() > max_speed
	):
		return false
	var facing: Vector3 = controller.body.facing()
	set_off(controller, -facing)
	controller.body.face(facing)
	return true


## It sticks the landing. Its backward speed would otherwise start a slide or a long jump that way.
func land(body: ApsisBody) -> void:
	var facing: Vector3 = body.facing()
	body.ground_velocity -= facing * minf(body.ground_velocity.dot(facing), 0.0)
