class_name ApsisDive
extends ApsisMove
## Swimming through the ground while Dive is held. In Apsis it takes your own paint. Here it takes
## an [ApsisSurface] that is marked as diveable.

## Its top speed, against the run speed.
@export_range(0.0, 4.0, 0.01, "or_greater", "suffix:×") var speed: float = 1.8


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	return controller.intent.is_dive_held and body.is_grounded() and body.ground.is_diveable()


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	# It lasts through a jump, until the body lands on other ground.
	if not controller.intent.is_dive_held or (body.is_grounded() and not body.ground.is_diveable()):
		return false
	controller.effects.speed_factor = speed
	return true
