class_name ApsisInput
extends Node
## Gathers keys, the mouse and the gamepad between ticks, and makes an [ApsisIntent] of them.
## A click takes the mouse, and Escape frees it.

## The bindings of any actions that the project's Input Map lacks.
const DEFAULT_ACTIONS: Resource = preload("default_actions.tres")
## In radians: just short of straight up or down.
const MAX_PITCH: float = 1.55
## Seconds over which the assisted swing comes back to its full rate.
const SWING_FADE_TIME: float = 0.5

## How far the mouse turns the view.
@export_range(0.01, 1.0, 0.01, "suffix:°/px") var mouse_sensitivity: float = 0.14
## How fast a stick or the arrows turn the view.
@export_range(10.0, 720.0, 1.0, "suffix:°/s") var stick_turn_rate: float = 180.0
## Turn it off if your game decides when the mouse is taken.
@export var captures_mouse: bool = true

## Radians that the aim lies above the heading.
var pitch: float = 0.0

## The presses and the turn that no tick has taken yet.
var _pending := ApsisIntent.new()
var _wants_respawn: bool = false
## The turn that the last tick took.
var _last_turn: float = 0.0
var _seconds_since_look: float = 0.0
var _has_used_stick: bool = false
var _has_freed_mouse: bool = false


func _ready() -> void:
	for action: StringName in DEFAULT_ACTIONS.get_meta_list():
		if InputMap.has_action(action):
			continue
		var binding: Dictionary = DEFAULT_ACTIONS.get_meta(action)
		var deadzone: float = binding["deadzone"]
		InputMap.add_action(action, deadzone)
		for event: InputEvent in binding["events"]:
			InputMap.action_add_event(action, event)
	if captures_mouse:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
	if stick != Vector2.ZERO:
		_has_used_stick = true
		look(stick * stick.length() * deg_to_rad(stick_turn_rate) * delta)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		look(motion.screen_relative * deg_to_rad(mouse_sensitivity))
	elif captures_mouse and event is InputEventKey and event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		_has_freed_mouse = true
	elif captures_mouse and event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		_has_freed_mouse = false


## Turns by radians right and down.
func look(radians: Vector2) -> void:
	_seconds_since_look = 0.0
	_pending.turn += radians.x
	pitch = clampf(pitch - radians.y, -MAX_PITCH, MAX_PITCH)


## Radians that the view is to the right of the body as drawn, so that the mouse shows at once.
func yaw_ahead(is_interpolated: bool) -> float:
	var undrawn: float = (
		1.0 - Engine.get_physics_interpolation_fraction() if is_interpolated else 0.0
	)
	return _pending.turn + _last_turn * undrawn


## Call in each physics frame.
func poll() -> void:
	_pending.is_jump_pressed = _pending.is_jump_pressed or Input.is_action_just_pressed(&"jump")
	_pending.is_dash_pressed = _pending.is_dash_pressed or Input.is_action_just_pressed(&"dash")
	_pending.is_dive_pressed = _pending.is_dive_pressed or Input.is_action_just_pressed(&"dive")
	_wants_respawn = _wants_respawn or Input.is_action_just_pressed(&"respawn")


## The intent for one tick. Each press is given to one tick only.
func take_intent(camera: ApsisCameraFeel, is_first_person: bool) -> ApsisIntent:
	var intent: ApsisIntent = _pending
	_pending = ApsisIntent.new()
	_last_turn = intent.turn
	intent.movement = Input.get_vector(&"move_left", &"move_right", &"move_back", &"move_forward")
	intent.is_jump_held = intent.is_jump_pressed or Input.is_action_pressed(&"jump")
	intent.is_dive_held = intent.is_dive_pressed or Input.is_action_pressed(&"dive")
	intent.turn += (
		intent.movement.x * deg_to_rad(_swing(camera, is_first_person)) * ApsisTick.SECONDS
	)
	_seconds_since_look += ApsisTick.SECONDS
	return intent


func take_respawn() -> bool:
	var is_wanted: bool = _wants_respawn
	_wants_respawn = false
	return is_wanted


## The degrees a second at which the view swings behind a body that runs sideways.
func _swing(camera: ApsisCameraFeel, is_first_person: bool) -> float:
	var can_look: bool = _has_used_stick or Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if not can_look:
		return camera.swing if _has_freed_mouse else 0.0
	if is_first_person:
		return 0.0
	var share: float = (_seconds_since_look - camera.swing_delay) / SWING_FADE_TIME
	return camera.assisted_swing * clampf(share, 0.0, 1.0)
