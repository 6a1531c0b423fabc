class_name ApsisSpring
extends ApsisTrigger
## A pad that throws whoever touches it onto the marker named Target under it.

signal sprung

## How far it stretches at a throw, against its height, and the seconds that it takes to settle.
const STRETCH: float = 2.0
const SETTLING_TIME: float = 0.7

## How far a short throw rises over the higher of its two ends. A long one rises further, and so
## does one that has something to get over.
@export_range(0.5, 30.0, 0.01, "or_greater", "suffix:m") var height: float = 2.0

@onready var _target: Node3D = $Target
@onready var _model: Node3D = $Model


func touch(player: ApsisPlayer) -> void:
	# It takes a body some ticks to leave the spring that has thrown it.
	var body: ApsisBody = player.controller.body
	if ApsisLaunching.is_rising(body) and body.launch.target == _target.global_position:
		return
	player.throw_to(_target.global_position, height)
	sprung.emit()
	var boing: Tween = create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
	boing.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	boing.tween_property(_model, "scale:y", 1.0, SETTLING_TIME).from(STRETCH)
