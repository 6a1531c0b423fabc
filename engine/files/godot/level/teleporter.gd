class_name ApsisTeleporter
extends ApsisTrigger
## A pad that carries a player to the marker named Arrival under it, facing the goal.

signal used

## Metres from the feet within which it works.
const RADIUS: float = 1.8

@onready var _arrival: Node3D = $Arrival


func _enter_tree() -> void:
	add_to_group(IGNORES_ARRIVALS)


func touch(player: ApsisPlayer) -> void:
	if player.global_position.distance_to(global_position) >= RADIUS:
		return
	var goal := get_tree().get_first_node_in_group(ApsisGoal.GROUP) as Node3D
	var heading: Vector3 = -player.global_basis.z
	if goal != null:
		heading = goal.global_position - _arrival.global_position
	player.place(_arrival.global_position, heading)
	used.emit()


func is_underfoot(player: ApsisPlayer) -> bool:
	var body: ApsisBody = player.controller.body
	var offset: Vector3 = body.feet - global_position
	var is_over: bool = ApsisMath.flatten(offset, body.up).length() < RADIUS
	return is_over and absf(offset.dot(body.up)) < 2.0 * RADIUS
