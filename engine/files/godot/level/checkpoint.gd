class_name ApsisCheckpoint
extends ApsisTrigger
## Where a player comes back to after a fall, facing its -Z. It turns green while it is the one.

signal reached

const GROUP: StringName = &"apsis_checkpoints"
const ACTIVE_COLOR: Color = Color("6cffb3")
## The parts of its model that turn green.
const LIT_PARTS: Array[String] = ["Ring", "Lamp", "Flag"]


func _enter_tree() -> void:
	add_to_group(GROUP)


func touch(player: ApsisPlayer) -> void:
	if player.checkpoint == self:
		return
	player.checkpoint = self
	for checkpoint: ApsisCheckpoint in get_tree().get_nodes_in_group(GROUP):
		checkpoint.light(checkpoint == self)
	reached.emit()


func light(is_active: bool) -> void:
	var material: Material = ApsisParts.unshaded(ACTIVE_COLOR) if is_active else null
	for part: Node in $Model.get_children():
		if String(part.name) in LIT_PARTS:
			part.propagate_call(&"set_material_override", [material])
