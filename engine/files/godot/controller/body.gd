class_name ApsisBody
extends RefCounted
## The controller's whole state for one character.

## A count of ticks since something that has not happened.
const NEVER: int = 1 << 30

var feet: Vector3
var gravity: ApsisGravity
## Against gravity.
var up: Vector3
## From the feet to the head. It is [member up], except while turning upright under new gravity.
var axis: Vector3
## Where the player looks, at right angles to [member axis].
var heading: Vector3
## The way that it runs, where the feel has a turn rate. It is zero otherwise.
var run_direction: Vector3
var is_crouched: bool
## From 0 on dry ground to 1 afloat.
var wading: float

## The horizontal velocity that the keys steer.
var ground_velocity: Vector3
## The horizontal velocity that a platform or a change of gravity left it with, until it lands.
var inherited_velocity: Vector3
## Along [member up], on top of any lift's. It is zero on the ground.
var vertical_speed: float
## The speed of the lift that it has left. It flies in that lift's frame of reference, so that its
## jump is the same as on still ground, until it has dropped past the lift.
var lift_speed: float
## How far it is over a floor that has gone on at that speed.
var lift_clearance: float
## The fastest that the platform underfoot has lately moved.
var remembered_velocity: Vector3
var remembered_ticks: int

## What it stands on, or null.
var ground: ApsisContact
## The wall that pushed it back in the last tick. A step that it climbed is no wall.
var blocking_wall: ApsisContact
## The wall that it touches or lately touched, if the feel has a wall move.
var wall: ApsisContact
## Horizontal, and away from that wall.
var wall_normal: Vector3
var wall_ticks_ago: int = NEVER
## It has run or flown into that wall, and touched it ever since.
var has_run_into_wall: bool
## It holds on to that wall, and goes where it goes.
var is_gripping: bool
## The normals of the last two walls that it jumped off. They are zero after a landing.
var last_jumped_wall: Vector3
var earlier_jumped_wall: Vector3

## From a jump's press to its landing.
var is_jumping: bool
## The jump that it is in. It is null for a plain one.
var special_jump: ApsisSpecialJump
## From 0 to 1: how much of that jump's strength and gravity it has.
var special_jump_weight: float
var jump_age: int
## Scales the jump's pulses. A ceiling or an early release makes it 0.
var jump_strength: float
var is_jump_released: bool
var air_jumps_used: int
## Ticks for which it can still jump, having run off an edge.
var coyote_ticks: int
## Ticks for which a press of Jump is still kept.
var jump_buffer_ticks: int
## Jump is still held, from a press in the air that gave no jump.
var has_spare_press: bool
## The special jump that it last landed from, and the ticks since any jump landed.
var landed_jump: ApsisSpecialJump
var landing_ticks_ago: int = NEVER

## The throw that it is on, or null.
var launch: ApsisLaunchArc
var launch_age: int
## How far steering has taken it off the throw's arc.
var launch_drift: Vector3

## Ticks until it stands upright under new gravity.
var reorient_ticks: int
## What it rolls about when it is turned right over, until it is half way. It is zero otherwise.
var roll_axis: Vector3

## How it holds itself, and what it does. With neither, it runs, jumps and falls.
var stance: ApsisMove
var action: ApsisMove
## Counts down to 0 from the duration that the action started with.
var action_ticks_left: int
## For each move, the ticks until it can start again.
var cooldowns: Dictionary = {}
## Metres that it has yet to rise to get over the ledge that it holds. It is NAN with no ledge.
var pull_up_height: float = NAN
## During a climb, the direction of the movement keys that goes up.
var climb_keys: Vector2
## Its speed when it last crouched, against the top speed.
var crouch_speed_share: float
var crouch_ticks_ago: int = NEVER
## Ticks until a slide is boosted again.
var slide_boost_ticks: int
var has_dashed_in_air: bool
## It has come down on an enemy, and bounces on the next tick.
var is_bouncing: bool


## For trying a move out.
func copy() -> ApsisBody:
	var other := ApsisBody.new()
	for property: Dictionary in get_property_list():
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
			var property_name: StringName = property["name"]
			other.set(property_name, get(property_name))
	other.cooldowns = cooldowns.duplicate()
	return other


func is_grounded() -> bool:
	return ground != null


## On the ground, or still in coyote time.
func can_jump_from_ground() -> bool:
	return is_grounded() or coyote_ticks > 0


func is_touching_wall() -> bool:
	return wall != null and wall_ticks_ago == 0


func is_performing(move: ApsisMove) -> bool:
	return move == stance or move == action or move == special_jump


## On a moving platform, relative to it.
func velocity() -> Vector3:
	return ground_velocity + inherited_velocity + up * (vertical_speed + lift_speed)


func right() -> Vector3:
	return heading.cross(axis)


## The heading, made horizontal.
func forward() -> Vector3:
	return ApsisMath.tangent(heading, up)


## The way that it runs or, if it has no turn rate, the way that it looks.
func facing() -> Vector3:
	return ApsisMath.tangent(heading if run_direction == Vector3.ZERO else run_direction, up)


## Turns a body that has a turn rate to a direction at once.
func face(direction: Vector3) -> void:
	if run_direction != Vector3.ZERO:
		run_direction = direction


## Turns its heading to the right.
func turn(radians: float) -> void:
	if radians != 0.0:
		heading = ApsisMath.tangent(heading.rotated(axis, -radians), axis)


func tilt_to(new_axis: Vector3) -> void:
	heading = ApsisMath.tangent(ApsisMath.parallel_transport(heading, axis, new_axis), new_axis)
	run_direction = ApsisMath.parallel_transport(run_direction, axis, new_axis)
	axis = new_axis


## Gives back what can be done only so often between landings.
func restore_air_moves() -> void:
	air_jumps_used = 0
	has_dashed_in_air = false
	last_jumped_wall = Vector3.ZERO
	earlier_jumped_wall = Vector3.ZERO


func end_jump() -> void:
	is_jumping = false
	special_jump = null


func end_lift() -> void:
	lift_speed = 0.0
	lift_clearance = 0.0


## Call at the end of each tick.
func advance_timers() -> void:
	for move: ApsisMove in cooldowns.keys():
		cooldowns[move] -= 1
		if cooldowns[move] <= 0:
			cooldowns.erase(move)
	slide_boost_ticks = maxi(slide_boost_ticks - 1, 0)
	landing_ticks_ago += 1
	crouch_ticks_ago += 1
