class_name ApsisCameraJuice
extends RefCounted
## How the camera answers jumps, dashes, falls and landings.

## The landing speed that has the full effect, in m/s.
const FULL_IMPACT_SPEED: float = 14.0
# Seconds after each at which its effect is greatest.
const LANDING_PEAK_TIME: float = 0.06
const JUMP_PEAK_TIME: float = 0.16
const DASH_PEAK_TIME: float = 0.12
## A jump's share of the feel's view kick.
const JUMP_KICK: float = 0.6
## A fall is long once it is this many metres below the take-off, which no level jump ever is.
const LONG_FALL: float = 3.0
## The view tips by up to these radians as the ground goes from the one distance below to the other.
const MAX_TILT: float = 0.6
const NEAR_GROUND: float = 2.0
const FAR_GROUND: float = 9.0
## The time constant with which it tips, in seconds.
const TIP_TIME: float = 0.3

## Radians that the chase camera tips down in a long fall, to show the landing.
var fall_tilt: float = 0.0
## From 0 to 1: how far first person has tipped down after an air jump.
var looking_down: float = 0.0

var _player: ApsisPlayer
var _take_off: Vector3
var _impact: float = 0.0
var _since_landing: float = 100.0
var _since_jump: float = 100.0
var _since_dash: float = 100.0


func _init(player: ApsisPlayer) -> void:
	_player = player
	player.jumped.connect(_on_jumped)
	player.landed.connect(_on_landed)
	player.move_started.connect(_on_move_started)


func update(delta: float) -> void:
	var body: ApsisBody = _player.controller.body
	_since_landing += delta
	_since_jump += delta
	_since_dash += delta
	if body.is_grounded() or body.is_gripping:
		_take_off = body.feet
	var tilt: float = 0.0
	var is_far_down: bool = body.gravity.height_above(_take_off, body.feet) > LONG_FALL
	if body.vertical_speed < 0.0 and (is_far_down or body.launch != null):
		var ground: ApsisContact = _player.controller.shapes.cast_ray(
			body.feet, -body.up, FAR_GROUND
		)
		tilt = (
			MAX_TILT
			* smoothstep(NEAR_GROUND, FAR_GROUND, ground.distance if ground else FAR_GROUND)
		)
	var left: float = ApsisMath.decay(delta, TIP_TIME)
	fall_tilt = lerpf(tilt, fall_tilt, left)
	looking_down = lerpf(1.0 if body.air_jumps_used > 0 else 0.0, looking_down, left)


## Metres that a landing lowers the view.
func dip() -> float:
	var impact: float = _impact * ApsisMath.impulse(_since_landing, LANDING_PEAK_TIME)
	return _player.feel.juice.landing_dip * impact


## Degrees that a jump or a dash adds to the field of view.
func fov_kick() -> float:
	var jump: float = JUMP_KICK * ApsisMath.impulse(_since_jump, JUMP_PEAK_TIME)
	return _player.feel.juice.fov_kick * maxf(jump, ApsisMath.impulse(_since_dash, DASH_PEAK_TIME))


func _on_jumped(_kind: StringName) -> void:
	_since_jump = 0.0


func _on_landed(speed: float) -> void:
	_since_landing = 0.0
	_impact = minf(speed / FULL_IMPACT_SPEED, 1.0)


func _on_move_started(move_name: StringName) -> void:
	if move_name == &"dash":
		_since_dash = 0.0
