class_name ApsisGlide
extends ApsisMove
## Gliding: a slow, steady fall while Jump is held.

# PARAMETERS: glide


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not _is_held(controller) or controller.body.vertical_speed > 0.0:
		return false
	# Slowing the fall would make a press that was meant for the landing run out before it.
	return not ApsisGround.is_about_to_land(controller)


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	if not _is_held(controller):
		return false
	limit_fall(controller, fall_speed)
	controller.effects.speed_factor = speed
	return true


func _is_held(controller: ApsisController) -> bool:
	return controller.body.has_spare_press and controller.intent.is_jump_held
