class_name ApsisPullUp
extends ApsisWallMove
## Pulling up over a ledge that the body hangs from or has climbed to. It is also called a mantle.

## Metres that the feet rise past the ledge, so that they clear it.
const CLEARANCE: float = 0.02
## The seconds allowed for moving in and setting down, once the body is up.
const SETTING_DOWN_TIME: float = 0.3
## How fast it moves in over the edge, in radii of the body a second.
const INWARD_SPEED: float = 9.0
## In m/s.
const SETTING_DOWN_SPEED: float = 1.0

# PARAMETERS: pull_up


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var feel: ApsisFeel = controller.feel
	if (
		is_nan(body.pull_up_height)
		or body.action not in [feel.ledge_grab, feel.climb, feel.wall_swim]
	):
		return false
	body.pull_up_height += CLEARANCE
	return true


func duration_ticks(controller: ApsisController) -> int:
	return ApsisTick.count(controller.body.pull_up_height / speed + SETTING_DOWN_TIME)


func tick(controller: ApsisController, ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	if body.is_grounded() or ticks_left == 0 or body.reorient_ticks > 0 or body.wall == null:
		body.pull_up_height = NAN
		return false
	hold_on(controller)
	controller.effects.jumping = ApsisEffects.Jumping.BLOCKED
	var rise: float = minf(body.pull_up_height, speed * ApsisTick.SECONDS)
	body.pull_up_height -= rise
	body.vertical_speed = rise / ApsisTick.SECONDS if rise > 0.0 else -SETTING_DOWN_SPEED
	body.ground_velocity = -body.wall_normal * INWARD_SPEED * controller.shapes.radius
	return true
