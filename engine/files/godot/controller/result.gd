class_name ApsisResult
extends RefCounted
## What happened to a body in one tick.

var has_jumped: bool = false
var has_air_jumped: bool = false
var started_stance: ApsisMove
var started_action: ApsisMove
var has_landed: bool = false
## The speed at which it met the ground.
var landing_speed: float = 0.0
var has_hit_ceiling: bool = false
## Its feet entered water.
var has_splashed: bool = false
## A platform left it no room.
var is_crushed: bool = false


func has_taken_off() -> bool:
	return has_jumped or has_air_jumped
