class_name ApsisClimb
extends ApsisWallMove
## Climbing an [ApsisSurface] that is marked as climbable.

# PARAMETERS: climb


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not pushes_into_wall(controller) or not controller.body.wall.is_climbable():
		return false
	return try_start_climbing(controller, speed)


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	if controller.intent.is_dive_pressed:
		body.cooldowns[self] = LET_GO_TICKS
		return false
	return body.is_touching_wall() and body.wall.is_climbable() and climb_along(controller, speed)
