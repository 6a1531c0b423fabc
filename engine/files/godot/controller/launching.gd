class_name ApsisLaunching
## Throwing a body onto a target, as a spring does. Steering moves it off the arc, and whatever it
## hits ends the throw.

## Metres that are added to an arc's height in turn, until nothing is in its way.
const EXTRA_HEIGHTS: Array[float] = [0.0, 1.5, 4.0, 8.0, 16.0, 32.0]
## A throw that ends within these metres of its target has got there.
const ARRIVAL_TOLERANCE: float = 0.25
# A body that ends a tick further than this from its arc has hit something: metres, and a share of
# the tick's move.
const MAX_DEVIATION: float = 0.05
const MAX_DEVIATION_SHARE: float = 0.3
## At the end of its arc a body lands on a floor within these metres below it.
const ARRIVAL_SNAP: float = 0.3
## A throw that travels no faster than this, in m/s, is a bounce, and can be steered any way.
const MAX_BOUNCE_SPEED: float = 0.25


## Throws the body by the lowest arc that gets past hills and ledges.
static func throw(controller: ApsisController, target: Vector3, height: float) -> void:
	var chosen := ApsisLaunchArc.new(controller, target, height)
	for extra: float in EXTRA_HEIGHTS:
		var arc := ApsisLaunchArc.new(controller, target, height + extra)
		if _is_clear(controller.trial(), arc):
			chosen = arc
			break
	controller.shapes.fit(controller.feel, controller.body)
	_start(controller.body, chosen)


## Whether the body is in the first half of a throw.
static func is_rising(body: ApsisBody) -> bool:
	return body.launch != null and 2 * body.launch_age < body.launch.ticks


## Sets the velocity that takes a thrown body to the next point of its arc.
static func follow(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	if body.launch == null:
		return
	# An air jump or a dash takes over from the throw.
	var result: ApsisResult = controller.result
	if result.has_taken_off() or result.started_action != null or body.is_grounded():
		body.launch = null
		return
	var next: Vector3 = body.launch.center_at(body.launch_age + 1)
	var along: Vector3 = ApsisMath.flatten(next - body.launch.center_at(body.launch_age), body.up)
	# Pushing the way that it already flies adds nothing, so that whoever runs onto a spring and
	# keeps the key down still lands on the target.
	var steering: Vector3 = body.ground_velocity * ApsisTick.SECONDS
	if along.length() > MAX_BOUNCE_SPEED * ApsisTick.SECONDS:
		steering -= along.normalized() * maxf(steering.dot(along.normalized()), 0.0)
	body.launch_drift += steering
	body.launch_age += 1

	var velocity: Vector3 = (next + body.launch_drift - _center(controller)) * ApsisTick.PER_SECOND
	body.vertical_speed = velocity.dot(body.up)
	body.inherited_velocity = ApsisMath.flatten(velocity, body.up) - body.ground_velocity


## Call after the move. The body keeps its velocity if the throw ends in the air.
static func end_if_over(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	if body.launch == null:
		return
	var wanted: Vector3 = body.launch.center_at(body.launch_age)
	var step: float = wanted.distance_to(body.launch.center_at(body.launch_age - 1))
	var deviation: float = _center(controller).distance_to(wanted + body.launch_drift)
	var is_blocked: bool = deviation > MAX_DEVIATION + MAX_DEVIATION_SHARE * step
	var has_arrived: bool = body.launch_age >= body.launch.ticks
	if has_arrived and not body.is_grounded() and ApsisGround.snap(controller, ARRIVAL_SNAP):
		ApsisGround.land(controller)
	if body.is_grounded() or controller.result.has_hit_ceiling or is_blocked or has_arrived:
		body.launch = null


## Of the standing body.
static func _center(controller: ApsisController) -> Vector3:
	return controller.body.feet + controller.body.axis * (controller.feel.body.full_height() / 2.0)


static func _is_clear(trial: ApsisController, arc: ApsisLaunchArc) -> bool:
	_start(trial.body, arc)
	for _tick: int in arc.ticks:
		if trial.body.launch == null:
			return trial.body.feet.distance_to(arc.target) < ARRIVAL_TOLERANCE
		trial.run_tick(ApsisIntent.new())
	return true


## It ends any jump or dash, and gives back the air jumps.
static func _start(body: ApsisBody, arc: ApsisLaunchArc) -> void:
	body.launch = arc
	body.launch_age = 0
	body.launch_drift = Vector3.ZERO
	body.ground = null
	body.ground_velocity = Vector3.ZERO
	body.inherited_velocity = Vector3.ZERO
	body.vertical_speed = 0.0
	body.end_lift()
	body.end_jump()
	body.coyote_ticks = 0
	body.jump_buffer_ticks = 0
	body.restore_air_moves()
	body.action = null
	body.is_gripping = false
	body.has_spare_press = false
