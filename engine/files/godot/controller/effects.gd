class_name ApsisEffects
extends RefCounted
## What the moves change about the rest of one tick.

## What a press of Jump does: the usual, a jump as from the ground, or a wait in the jump buffer.
enum Jumping { AS_USUAL, FROM_GRIP, BLOCKED }

## The keys steer the body.
var steers: bool = true
## Gravity and a jump's pulses act on it.
var falls: bool = true
var jumping: Jumping = Jumping.AS_USUAL
## It holds on to its wall.
var grips: bool = false
## It keeps to the crouched height, even where there is room to stand.
var crouches: bool = false
## On the top speed.
var speed_factor: float = 1.0
var max_fall_speed: float = INF
