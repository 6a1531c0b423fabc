class_name ApsisMoveMachine
## The state machine that starts, runs and ends moves.
##
## A body performs at most one stance, one action and one special jump. Within each of those lists
## in the feel, a move takes over from those before it, and never from those after it.


static func perform_stance(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var started: ApsisMove = start(controller, controller.feel.stances(), body.stance)
	if started != null:
		body.stance = started
		controller.result.started_stance = started
	if body.stance != null and not _goes_on(controller, body.stance, 0):
		body.stance = null


static func perform_action(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	body.action_ticks_left = maxi(body.action_ticks_left - 1, 0)
	var started: ApsisMove = start(controller, controller.feel.actions(), body.action)
	if started != null:
		body.action = started
		body.action_ticks_left = started.duration_ticks(controller)
		controller.result.started_action = started
	if body.action != null and not _goes_on(controller, body.action, body.action_ticks_left):
		body.action = null


## Starts the last of some moves that is wanted and can take over from [param current].
static func start(
	controller: ApsisController, moves: Array[ApsisMove], current: ApsisMove
) -> ApsisMove:
	for index: int in range(moves.size() - 1, -1, -1):
		var move: ApsisMove = moves[index]
		if move == current and not move.restarts():
			break
		var is_ready: bool = not controller.body.cooldowns.has(move)
		if is_ready and move.is_enabled(controller.feel) and move.try_start(controller):
			controller.body.cooldowns[move] = move.cooldown_ticks()
			return move
		if move == current:
			break
	return null


static func _goes_on(controller: ApsisController, move: ApsisMove, ticks_left: int) -> bool:
	# A move that is switched off while it has a timer running is seen to its end.
	var is_switched_off: bool = ticks_left == 0 and not move.is_enabled(controller.feel)
	return move.tick(controller, ticks_left) and not is_switched_off
