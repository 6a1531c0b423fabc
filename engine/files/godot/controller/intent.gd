class_name ApsisIntent
extends RefCounted
## What a player or a bot asks of a body for one tick.

## Right and forward, relative to the heading. Longer than 1 counts as 1.
var movement: Vector2 = Vector2.ZERO
## Radians to the right.
var turn: float = 0.0
var is_jump_held: bool = false
var is_dive_held: bool = false
# Presses since the last tick, so that a tap shorter than a tick is not lost.
var is_jump_pressed: bool = false
var is_dash_pressed: bool = false
var is_dive_pressed: bool = false


## The next tick's intent if the keys stay as they are and the mouse is still.
func sustained() -> ApsisIntent:
	var next := ApsisIntent.new()
	next.movement = movement
	next.is_jump_held = is_jump_held
	next.is_dive_held = is_dive_held
	return next
