class_name ApsisGravityField
extends Node3D
## A place with gravity of its own. [ApsisGravity] chooses among the fields.


func _enter_tree() -> void:
	add_to_group(ApsisGravity.FIELD_GROUP)


## Where fields overlap the highest holds.
func rank() -> int:
	return 0


## How near it is to a point, which decides among equals. It is INF where it does not pull.
func distance_from(_point: Vector3) -> float:
	return INF


## Toward its origin, unless a subclass says otherwise.
func gravity() -> ApsisGravity:
	var pull := ApsisGravity.new()
	pull.field = self
	pull.kind = ApsisGravity.Kind.RADIAL
	pull.center = global_position
	return pull
