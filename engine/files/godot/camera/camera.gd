class_name ApsisCamera
extends Camera3D
## The player's camera: first person, or third person on a spring arm, placed as the feel says.

## The feel's distance is for a body of this many metres.
const STANDARD_HEIGHT: float = 1.7
## For another, the distance goes as its height plus this many metres.
const HEIGHT_BIAS: float = 3.0
# In third person, against first.
const FOV_SCALE: float = 0.82
const FOV_KICK_SCALE: float = 0.6
const DIP_SCALE: float = 0.5
## However loosely it is followed, the body stays within this share of the way off the screen.
const ON_SCREEN_SHARE: float = 0.8
# As shares of the body's height: the first-person eye, and the point that must stay in sight.
const EYE_HEIGHT: float = 0.9
const CHEST_HEIGHT: float = 0.8
## On a small planet the horizon is well below level. First person tips this share of the way to it.
const HORIZON_TILT: float = 0.7
## Just short of straight down, in radians.
const MIN_PITCH: float = -1.5
## The time constant with which the head sinks into a crouch, in seconds.
const CROUCH_TIME: float = 0.06

## The physics layers that it stays out of. Scenery is on layer 2.
@export_flags_3d_physics var collision_mask: int = 1

var _follow: ApsisCameraFollow
var _arm: ApsisSpringArm
var _stance_height: float

@onready var _player: ApsisPlayer = get_parent()
@onready var _juice := ApsisCameraJuice.new(_player)


func _ready() -> void:
	top_level = true
	_player.placed.connect(_cut)


func _process(delta: float) -> void:
	if _player.controller == null:
		return
	if Input.is_action_just_pressed(&"switch_view"):
		_player.is_first_person = not _player.is_first_person
		_cut()
	_juice.update(delta)
	var height: float = _player.feel.height_of(_player.controller.body)
	_stance_height = lerpf(height, _stance_height, ApsisMath.decay(delta, CROUCH_TIME))
	var yaw: float = _player.input.yaw_ahead(_player.is_physics_interpolated_and_enabled())
	var view: Transform3D = _player.get_global_transform_interpolated().rotated_local(
		Vector3.UP, -yaw
	)
	if _player.is_first_person:
		_look_from_eyes(view)
	else:
		_chase(view, delta)


## Forgets all smoothing.
func _cut() -> void:
	_follow = null
	_arm = ApsisSpringArm.new(self)
	_stance_height = _player.feel.height_of(_player.controller.body)


func _look_from_eyes(view: Transform3D) -> void:
	var feel: ApsisFeel = _player.feel
	# After an air jump the view tips down, to show where the player will land.
	var lowered: float = minf(_player.input.pitch, -deg_to_rad(feel.juice.look_down))
	var pitch: float = lerpf(_player.input.pitch, lowered, _juice.looking_down)
	var planet := _player.controller.body.gravity.field as ApsisPlanet
	if planet != null:
		pitch -= HORIZON_TILT * acos(planet.radius / (planet.radius + feel.body.full_height()))
	var eye: Transform3D = view.translated_local(
		Vector3.UP * (_stance_height * EYE_HEIGHT - _juice.dip())
	)
	global_transform = eye.rotated_local(Vector3.RIGHT, maxf(pitch, MIN_PITCH))
	fov = feel.camera.field_of_view + _juice.fov_kick()


func _chase(view: Transform3D, delta: float) -> void:
	var camera: ApsisCameraFeel = _player.feel.camera
	var body_scale: float = (
		(_player.feel.body.full_height() + HEIGHT_BIAS) / (STANDARD_HEIGHT + HEIGHT_BIAS)
	)
	var length: float = camera.distance * body_scale
	var plain_fov: float = camera.field_of_view * FOV_SCALE
	var on_screen: float = ON_SCREEN_SHARE * length * tan(deg_to_rad(plain_fov) / 2.0)
	var head: Transform3D = view.translated_local(
		Vector3.UP * (_stance_height - _juice.dip() * DIP_SCALE)
	)
	if _follow == null:
		_follow = ApsisCameraFollow.new(_player, head.origin)
	var stray: Vector3 = _follow.update(head, length, on_screen, delta)
	var target: Transform3D = head.translated_local(Vector3(camera.shoulder, camera.height, 0.0))
	var tilt: float = maxf(_juice.fall_tilt + minf(_player.input.pitch, 0.0), 0.0)
	var pitch: float = _player.input.pitch - deg_to_rad(camera.pitch) - tilt
	var chest: Vector3 = view * (Vector3.UP * _stance_height * CHEST_HEIGHT)
	global_transform = _arm.update(target.translated(stray), chest, pitch, length, delta)
	fov = plain_fov + _juice.fov_kick() * FOV_KICK_SCALE
