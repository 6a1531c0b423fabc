class_name ApsisWallSlide
extends ApsisWallMove
## Sliding down a wall that the player is pushing into.

# PARAMETERS: wall_slide


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not _is_falling_against_wall(controller):
		return false
	controller.body.vertical_speed += controller.body.lift_speed
	controller.body.lift_speed = 0.0
	return true


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	if not _is_falling_against_wall(controller):
		return false
	controller.effects.grips = true
	limit_fall(controller, speed)
	return true


func _is_falling_against_wall(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var is_falling: bool = not body.is_grounded() and body.vertical_speed + body.lift_speed <= 0.0
	return is_falling and pushes_into_wall(controller)
