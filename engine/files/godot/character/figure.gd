class_name ApsisFigure
extends Node3D
## The player as it is seen, in one piece: its facing, lean, flips, and squash and stretch.

## The astronaut's, in metres.
const MODEL_HEIGHT: float = 1.7
## What it turns about, as a share of its height.
const CENTER_HEIGHT: float = 0.55
## The time constant with which it turns, leans and crouches, in seconds.
const EASE_TIME: float = 0.06
## Under this speed, in m/s, it keeps its facing.
const MIN_TURNING_SPEED: float = 0.2
## The lean of a run, in radians for each m/s, and the most.
const LEAN_PER_SPEED: float = 0.033
const MAX_RUN_LEAN: float = 0.24
## Radians that each move tips it forward.
const LEANS: Dictionary = {
	&"dash": 0.55,
	&"dash_jump": 0.7,
	&"glide": 1.0,
	&"long_jump": 1.2,
	&"skid": -0.45,
	&"slide": -1.05,
}
## The axle that each move flips it once about, in its own axes.
const FLIPS: Dictionary = {
	&"backflip": Vector3.RIGHT,
	&"third_jump": Vector3.LEFT,
	&"skid_jump": Vector3.BACK,
	&"ground_pound": Vector3.LEFT,
}
const FLIP_TIME: float = 0.6
## A jump's stretch, as a share of the feel's squash, and the seconds to its peak.
const JUMP_STRETCH: float = 0.7
const JUMP_PEAK_TIME: float = 0.08
## In a dive it keeps this share of its height.
const DIVE_HEIGHT: float = 0.2

var _facing: Vector3 = Vector3.FORWARD
var _lean: float = 0.0
var _height_share: float = 1.0
var _flip_axle: Vector3 = Vector3.RIGHT
var _flip_time: float = FLIP_TIME
var _since_flip: float = 100.0
var _since_jump: float = 100.0
var _since_landing: float = 100.0
var _impact: float = 0.0

@onready var _player: ApsisPlayer = get_parent()
@onready var _astronaut: ApsisAstronaut = $Astronaut


func _ready() -> void:
	top_level = true
	_player.jumped.connect(_on_jumped)
	_player.move_started.connect(_start_flip)
	_player.landed.connect(_on_landed)
	_player.placed.connect(_on_placed)
	if _player.model != null:
		var model: Node3D = _player.model.instantiate()
		model.rotate_y(PI)
		add_child(model)
		_astronaut.hide()


func _process(delta: float) -> void:
	if _player.controller == null:
		return
	var body: ApsisBody = _player.controller.body
	var feel: ApsisFeel = _player.feel
	var move: StringName = _shown_move(body)
	visible = not _player.is_first_person
	_since_flip += delta
	_since_jump += delta
	_since_landing += delta
	_ease(body, move, 1.0 - ApsisMath.decay(delta, EASE_TIME))

	# Squash and stretch keep the volume.
	var stretch: float = JUMP_STRETCH * ApsisMath.impulse(_since_jump, JUMP_PEAK_TIME)
	stretch -= _impact * ApsisMath.impulse(_since_landing, ApsisCameraJuice.LANDING_PEAK_TIME)
	var tall: float = maxf(1.0 + feel.juice.squash * stretch, 0.1)
	var squashed := Basis.from_scale(
		Vector3(1.0 / sqrt(tall), tall * _height_share, 1.0 / sqrt(tall))
	)
	var flip: float = TAU * smoothstep(0.0, _flip_time, _since_flip)
	var turned: Basis = Basis(_flip_axle, flip) * Basis(Vector3.LEFT, _lean)
	# On the ground it leans about its feet.
	var pivot := (
		Vector3.UP * (0.0 if body.is_grounded() else CENTER_HEIGHT * feel.body.full_height())
	)
	var drawn: Transform3D = _player.get_global_transform_interpolated()
	var upright := Basis.looking_at(ApsisMath.tangent(_facing, drawn.basis.y), drawn.basis.y)
	var posed := Transform3D(turned * squashed, pivot - turned * pivot)
	global_transform = Transform3D(upright, drawn.origin) * posed
	_astronaut.scale = Vector3.ONE * feel.body.full_height() / MODEL_HEIGHT
	_astronaut.animate(body, move, _since_jump, delta)


func _shown_move(body: ApsisBody) -> StringName:
	for move: ApsisMove in [body.action, body.special_jump, body.stance]:
		if move != null:
			return move.move_name()
	return &""


func _ease(body: ApsisBody, move: StringName, weight: float) -> void:
	var turn: float = ApsisMath.turn_between(_facing, _wanted_facing(body), body.axis, PI)
	_facing = ApsisMath.tangent(_facing.rotated(body.axis, turn * weight), body.axis)
	var run_lean: float = minf(LEAN_PER_SPEED * body.ground_velocity.length(), MAX_RUN_LEAN)
	var lean: float = LEANS.get(move, 0.0 if body.is_gripping else run_lean)
	_lean = lerpf(_lean, lean, weight)
	var share: float = 1.0
	if move == &"dive" or move == &"wall_swim":
		share = DIVE_HEIGHT
	elif move == &"crouch":
		share = sqrt(_player.feel.height_of(body) / _player.feel.body.full_height())
	_height_share = lerpf(_height_share, share, weight)


func _wanted_facing(body: ApsisBody) -> Vector3:
	if body.is_gripping:
		return -body.wall_normal
	if _player.feel.camera.facing == "view":
		return body.heading
	if body.run_direction != Vector3.ZERO or body.special_jump is ApsisBackflip:
		return body.facing()
	return body.ground_velocity if body.ground_velocity.length() > MIN_TURNING_SPEED else _facing


func _start_flip(move_name: StringName) -> void:
	if not FLIPS.has(move_name):
		return
	_flip_axle = FLIPS[move_name]
	_flip_time = (
		maxf(_player.feel.ground_pound.pause, 0.1) if move_name == &"ground_pound" else FLIP_TIME
	)
	_since_flip = 0.0


func _on_jumped(kind: StringName) -> void:
	_since_jump = 0.0
	_start_flip(kind)


func _on_landed(speed: float) -> void:
	_since_flip = _flip_time
	_since_landing = 0.0
	_impact = minf(speed / ApsisCameraJuice.FULL_IMPACT_SPEED, 1.0)


func _on_placed() -> void:
	_facing = _player.controller.body.heading
