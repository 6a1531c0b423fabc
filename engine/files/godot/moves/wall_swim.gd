class_name ApsisWallSwim
extends ApsisWallMove
## Swimming up a wall while Dive is held. In Apsis it takes your own paint. Here it takes an
## [ApsisSurface] that is marked as diveable.

# PARAMETERS: wall_swim


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not pushes_into_wall(controller) or not _is_in_wall(controller):
		return false
	return try_start_climbing(controller, speed)


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	return _is_in_wall(controller) and climb_along(controller, speed)


func _is_in_wall(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	return controller.intent.is_dive_held and body.is_touching_wall() and body.wall.is_diveable()
