class_name ApsisGoal
extends ApsisTrigger
## The end of a course.

signal reached

const GROUP: StringName = &"apsis_goals"
## In radians a second. Its parts spin opposite ways in turn.
const SPIN_RATE: float = 1.4

var is_reached: bool = false

@onready var _model: Node3D = $Model


func _enter_tree() -> void:
	add_to_group(GROUP)


func _physics_process(delta: float) -> void:
	var way: float = 1.0
	for part: Node3D in _model.get_children():
		part.rotate_y(way * SPIN_RATE * delta)
		way = -way


func touch(_player: ApsisPlayer) -> void:
	if not is_reached:
		is_reached = true
		reached.emit()
