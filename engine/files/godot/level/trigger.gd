class_name ApsisTrigger
extends Area3D
## An area that does something to a player who touches it. Extend it for pieces of your own.

## Whoever is put down on a trigger in this group has to step off before it works.
const IGNORES_ARRIVALS: StringName = &"apsis_ignores_arrivals"


## Runs on each tick that a player touches it.
func touch(_player: ApsisPlayer) -> void:
	pass


## For a trigger that ignores arrivals: whether a player is on it, or would drop onto it.
func is_underfoot(_player: ApsisPlayer) -> bool:
	return false
