class_name ApsisCameraFollow
extends RefCounted
## How loosely the chase camera follows the body: lag, look-ahead, and holding its height through a
## jump.

# The most that the target trails or leads the body, as shares of the arm's length.
const MAX_RISE_LAG: float = 0.22
const MAX_FALL_LAG: float = 0.132
const MAX_HORIZONTAL_LAG: float = 0.5
const MAX_LOOK_AHEAD: float = 0.4
# The time constants with which the look-ahead follows, and a held height is given up, in seconds.
const LOOK_AHEAD_TIME: float = 0.4
const RELEASE_TIME: float = 0.15

var _player: ApsisPlayer
## The point on the body that is followed, as of the last frame.
var _anchor: Vector3
## From the anchor to the point that trails it.
var _lag: Vector3 = Vector3.ZERO
var _look_ahead: Vector3 = Vector3.ZERO
## Metres that the body is above the height that is held.
var _held_rise: float = 0.0
## Metres that it has gone on past the top of the hold. The camera comes back down by as much.
var _overshoot: float = 0.0
## What is left of earlier holds, which fades away.
var _released: float = 0.0
var _jump_age: int = 0


func _init(player: ApsisPlayer, anchor: Vector3) -> void:
	_player = player
	_anchor = anchor


## Returns the offset from the head to the point that the camera should look at. That keeps within
## [param on_screen] metres of the head, upward and sideways.
func update(head: Transform3D, length: float, on_screen: float, delta: float) -> Vector3:
	var camera: ApsisCameraFeel = _player.feel.camera
	var body: ApsisBody = _player.controller.body
	var up: Vector3 = head.basis.y
	var held_before: float = _held_rise + _released
	_hold_height(body.gravity.height_above(head.origin, _anchor), on_screen, delta)
	var held: float = _held_rise + _released

	var trailing: Vector3 = _lag + (_anchor - head.origin) + up * (held - held_before)
	_anchor = head.origin
	var vertical: float = trailing.dot(up) * ApsisMath.decay(delta, camera.vertical_lag)
	vertical = clampf(vertical, -length * MAX_RISE_LAG, length * MAX_FALL_LAG)
	var horizontal: Vector3 = ApsisMath.flatten(trailing, up) * ApsisMath.decay(delta, camera.lag)
	horizontal = horizontal.limit_length(length * MAX_HORIZONTAL_LAG)
	_lag = horizontal + up * vertical

	var lead: Vector3 = (body.ground_velocity * camera.look_ahead).limit_length(
		length * MAX_LOOK_AHEAD
	)
	_look_ahead = ApsisMath.flatten(
		lead.lerp(_look_ahead, ApsisMath.decay(delta, LOOK_AHEAD_TIME)), up
	)

	var over_ground: Vector3 = horizontal + _look_ahead
	var sideways: float = over_ground.dot(head.basis.x)
	over_ground += head.basis.x * (clampf(sideways, -on_screen, on_screen) - sideways)
	return over_ground + up * clampf(vertical - held, -on_screen, on_screen)


## Keeps the camera at the height of a take-off while the body stays within a band round it.
func _hold_height(rise: float, on_screen: float, delta: float) -> void:
	var camera: ApsisCameraFeel = _player.feel.camera
	var body: ApsisBody = _player.controller.body
	var is_holding: bool = camera.hold_height and body.is_jumping
	# A jump off a wall has a new take-off, whereas an air jump keeps the last.
	var has_new_take_off: bool = body.jump_age < _jump_age and body.air_jumps_used == 0
	_jump_age = body.jump_age if is_holding else 0
	_released *= ApsisMath.decay(delta, RELEASE_TIME)
	if is_holding or _held_rise != 0.0:
		# The height that is held goes on with the lift that was jumped from.
		var top: float = minf(camera.hold_above, on_screen)
		var height: float = _held_rise + _overshoot + rise - body.lift_speed * delta
		_held_rise = clampf(height, -camera.hold_below, top)
		_overshoot = maxf(height - top, 0.0)
	if has_new_take_off or not is_holding:
		_released += _held_rise
		_held_rise = 0.0
		_overshoot = 0.0
