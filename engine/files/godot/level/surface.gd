@tool
class_name ApsisSurface
extends StaticBody3D
## A solid, with what it does to whoever stands on it. Any other physics body is plain firm ground.

## On each tick that a player stands on it.
@warning_ignore("unused_signal")
signal stood_on

## A feel that has the climb can climb its walls.
@export var climbable: bool = false:
	set(value):
		climbable = value
		rebuild()
## It stands for your own paint: holding Dive swims through it, and with the wall swim, up it.
@export var diveable: bool = false
## Makes it ice: the time that a runner takes to stop on it, or to get going. 0 is firm ground.
@export_range(0.0, 4.0, 0.01, "or_greater", "suffix:s") var ice: float = 0.0:
	set(value):
		ice = value
		rebuild()
## Makes it a conveyor: the speed at which it carries whoever stands on it toward its own -Z.
@export_range(-10.0, 10.0, 0.01, "or_less", "or_greater", "suffix:m/s") var conveyor: float = 0.0:
	set(value):
		conveyor = value
		rebuild()
## It is natural ground, with no stairs on it and no faces hidden inside it.
@export var is_terrain: bool = false


## Runs when a value that shows has changed.
func rebuild() -> void:
	pass
