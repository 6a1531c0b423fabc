class_name ApsisCoin
extends ApsisTrigger
## A coin to collect. It stays collected after a fall.

signal collected

const GROUP: StringName = &"apsis_coins"
## In radians a second.
const SPIN_RATE: float = 3.0
## Radians of spin for each metre between two coins, so that a wave runs along a line of them.
const WAVE_PER_METRE: float = 0.3
const POP_HEIGHT: float = 1.5
const POP_SECONDS: float = 0.45

var is_collected: bool = false

@onready var _model: Node3D = $Model


func _enter_tree() -> void:
	add_to_group(GROUP)


func _ready() -> void:
	_model.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_model.rotate_y(WAVE_PER_METRE * global_position.dot(Vector3.ONE))


func _process(delta: float) -> void:
	_model.rotate_y(SPIN_RATE * delta)


func touch(_player: ApsisPlayer) -> void:
	if is_collected:
		return
	is_collected = true
	collected.emit()
	var pop: Tween = create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	pop.tween_property(_model, "position:y", POP_HEIGHT, POP_SECONDS).set_ease(Tween.EASE_OUT)
	pop.tween_property(_model, "scale", Vector3.ONE * 0.001, POP_SECONDS).set_ease(Tween.EASE_IN)
	pop.chain().tween_callback(queue_free)
