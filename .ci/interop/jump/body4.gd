# Plays keys through the manual's Godot 4 snippet on a real floor, and writes each height.
extends SceneTree

# Frames in which the body finds the floor, before the first key.
const SETTLING_FRAMES: int = 10

var player: CharacterBody3D = load("res://player4.gd").new()
var keys: PackedStringArray = FileAccess.get_file_as_string("res://keys.txt").split("\n", false)
var heights: FileAccess = FileAccess.open("res://body4.txt", FileAccess.WRITE)
var tick: int = -SETTLING_FRAMES


func _initialize() -> void:
	InputMap.add_action("jump")
	_add_body(StaticBody3D.new(), BoxShape3D.new(), -0.5)
	_add_body(player, CapsuleShape3D.new(), 1.0)


func _add_body(body: PhysicsBody3D, shape: Shape3D, height: float) -> void:
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	collider.position.y = height
	body.add_child(collider)
	root.add_child(body)


# It runs between two physics ticks, as real input does.
func _process(_delta: float) -> bool:
	if tick > 0:
		heights.store_line("%.6f" % player.position.y)
	if tick == keys.size():
		heights.close()
		return true
	if tick >= 0 and keys[tick] == "2":
		Input.action_press("jump")
	elif tick >= 0 and keys[tick] == "0":
		Input.action_release("jump")
	tick += 1
	return false
