class_name ApsisController
extends RefCounted
## Advances one body by one tick. It holds what the steps of that tick, and the moves, share.

## The share of its speed that a swimmer loses.
const SWIM_DRAG: float = 0.3

var feel: ApsisFeel
var body: ApsisBody
var shapes: ApsisShapes
var intent := ApsisIntent.new()
var effects := ApsisEffects.new()
var result := ApsisResult.new()
## The seconds for which platforms have moved since the last tick. Where the project's physics runs
## at another rate that is no tick's length, and may be 0.
var platform_seconds: float = ApsisTick.SECONDS
## The velocity at which a platform last carried the body.
var carried_velocity: Vector3 = Vector3.ZERO
## The same in this tick, with that of a belt.
var platform_velocity: Vector3 = Vector3.ZERO


func _init(new_feel: ApsisFeel, new_body: ApsisBody, new_shapes: ApsisShapes) -> void:
	feel = new_feel
	body = new_body
	shapes = new_shapes
	shapes.fit(feel, body)


## Runs one tick. Platforms must already have moved.
func run_tick(new_intent: ApsisIntent) -> ApsisResult:
	intent = new_intent
	effects = ApsisEffects.new()
	result = ApsisResult.new()
	var may_air_jump: bool = ApsisJumping.may_air_jump(self)
	shapes.fit(feel, body)

	body.turn(intent.turn)
	var platform_push: Vector3 = ApsisPlatforms.ride(self)
	ApsisMoveMachine.perform_stance(self)
	feel.crouch.fit_capsule(self)
	ApsisReorient.update_gravity(self)
	var was_carried: bool = body.is_grounded() or body.is_gripping
	ApsisWalls.sense(self)
	ApsisMoveMachine.perform_action(self)
	ApsisWalls.update_grip(self)
	ApsisSteering.steer(self)
	var belt: Vector3 = ApsisPlatforms.ride_conveyor(self)
	ApsisPlatforms.remember(self)
	ApsisJumping.update(self, may_air_jump)
	ApsisLaunching.follow(self)

	# A platform has already moved a body that leaves it, so its velocity counts from next tick.
	var inherited: Vector3 = Vector3.ZERO
	if not was_carried:
		inherited = ApsisPlatforms.unspent_velocity(body, platform_push)
	var horizontal: Vector3 = body.ground_velocity + belt + ApsisMath.flatten(inherited, body.up)
	var vertical: float = body.vertical_speed + inherited.dot(body.up)
	ApsisCollideAndSlide.move(self, horizontal * ApsisTick.SECONDS, vertical * ApsisTick.SECONDS)
	ApsisLaunching.end_if_over(self)
	update_wading()
	body.advance_timers()
	return result


## A controller with a copy of the body, for looking ahead. Platforms stand still for it.
func trial() -> ApsisController:
	return ApsisController.new(feel, body.copy(), shapes)


func update_wading() -> void:
	var wading: float = minf(shapes.water_depth(body.feet) / feel.body.float_depth(), 1.0)
	result.has_splashed = body.wading == 0.0 and wading > 0.0
	body.wading = wading


## Where the movement keys point. It is horizontal, and at most 1 long.
func wish() -> Vector3:
	var movement: Vector2 = intent.movement.limit_length(1.0)
	if body.roll_axis != Vector3.ZERO:
		# Its right is still on the other side from that of a body upright under this gravity.
		return ApsisMath.flatten(body.heading * movement.y + body.right() * movement.x, body.up)
	var forward: Vector3 = body.forward()
	return forward * movement.y + forward.cross(body.up) * movement.x


## Standing, on level ground.
func top_speed() -> float:
	return feel.run.speed * (1.0 - SWIM_DRAG * body.wading)


## The body's speed over the ground, as a share of the top speed.
func speed_share() -> float:
	return body.ground_velocity.length() / maxf(top_speed(), 1e-6)


## On ice, the least seconds that it takes to stop, or to reach top speed.
func slide_time() -> float:
	return body.ground.slide_time() if body.is_grounded() else 0.0


## A braking in m/s², or what ice leaves of it.
func braking_on_ice(braking: float) -> float:
	return minf(braking, maxf(top_speed(), 1.0) / maxf(slide_time(), 1e-6))


## The middle of the capsule.
func center() -> Vector3:
	return body.feet + body.axis * (shapes.height / 2.0)


func is_floor(normal: Vector3) -> bool:
	return normal.dot(body.up) >= feel.run.min_floor_cos() - 1e-4


## The longest move between collision tests. Nothing is thin enough to be tunnelled through by it.
func substep() -> float:
	return feel.body.radius / 2.0


## Moves the feet, and follows up as it turns from place to place on a planet.
func move_to(feet: Vector3) -> void:
	body.feet = feet
	ApsisReorient.align_to_gravity(self)
