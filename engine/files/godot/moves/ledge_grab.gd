class_name ApsisLedgeGrab
extends ApsisWallMove
## Catching a ledge with the hands, and hanging from it.

## How far under its ledge a hanging body's feet are, as a share of its height.
const HANG_DEPTH: float = 0.72
## A ledge that is lower than this share of the height over the feet is vaulted with no hang.
const VAULT_HEIGHT: float = 0.55
## The share of the way to the hanging place that the body settles in a tick.
const SETTLING: float = 0.35
## In m/s.
const MAX_SETTLING_SPEED: float = 5.0
## It holds a ledge that has moved this many metres out of its reach.
const REACH_SLACK: float = 0.1

# PARAMETERS: ledge_grab


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var is_climbing: bool = body.action in [controller.feel.climb, controller.feel.wall_swim]
	if body.is_grounded() or is_climbing or body.vertical_speed > 0.0:
		return false
	if (
		not body.is_touching_wall()
		or not body.has_run_into_wall
		or pulls_away_from_wall(controller)
	):
		return false
	return not is_nan(find_ledge(controller, controller.shapes.height + reach))


func duration_ticks(_controller: ApsisController) -> int:
	return ApsisTick.count(pause)


func tick(controller: ApsisController, ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	if not body.is_touching_wall():
		return false
	if body.is_grounded() or controller.intent.is_dive_pressed or pulls_away_from_wall(controller):
		_let_go(body)
		return false
	var height: float = controller.shapes.height
	var ledge: float = find_ledge(controller, height + reach + REACH_SLACK)
	if is_nan(ledge):
		return false
	hold_on(controller)
	if ledge < VAULT_HEIGHT * height or (ticks_left == 0 and pushes_into_wall(controller)):
		body.pull_up_height = ledge
	else:
		body.pull_up_height = NAN
		var settling: float = (ledge - HANG_DEPTH * height) * SETTLING / ApsisTick.SECONDS
		body.vertical_speed = clampf(settling, -MAX_SETTLING_SPEED, MAX_SETTLING_SPEED)
	return true


## It drops, and does not catch this wall again unless it is pushed into anew.
func _let_go(body: ApsisBody) -> void:
	body.cooldowns[self] = LET_GO_TICKS
	body.vertical_speed = 0.0
	body.ground_velocity = Vector3.ZERO
	body.blocking_wall = null
	body.has_run_into_wall = false
