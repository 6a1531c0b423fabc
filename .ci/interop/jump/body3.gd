# Plays keys through the manual's Godot 3 snippet on a real floor, and writes each height.
extends SceneTree

# Frames in which the body finds the floor, before the first key.
const SETTLING_FRAMES: int = 10

var player: KinematicBody = load("res://player3.gd").new()
var keys: PoolStringArray
var heights: File = File.new()
var tick: int = -SETTLING_FRAMES


func _initialize() -> void:
	var file: File = File.new()
	file.open("res://keys.txt", File.READ)
	keys = file.get_as_text().split("\n", false)
	heights.open("res://body3.txt", File.WRITE)
	InputMap.add_action("jump")
	_add_body(StaticBody.new(), BoxShape.new(), -1.0)
	# Godot 3's capsule lies along Z, and is 3 m long.
	_add_body(player, CapsuleShape.new(), 1.5).rotation_degrees.x = 90.0


func _add_body(body: PhysicsBody, shape: Shape, height: float) -> CollisionShape:
	var collider: CollisionShape = CollisionShape.new()
	collider.shape = shape
	collider.translation.y = height
	body.add_child(collider)
	root.add_child(body)
	return collider


# It runs between two physics ticks, as real input does.
func _idle(_delta: float) -> bool:
	if tick > 0:
		heights.store_line("%.6f" % player.translation.y)
	if tick == keys.size():
		heights.close()
		quit()
		return true
	if tick >= 0 and keys[tick] == "2":
		Input.action_press("jump")
	elif tick >= 0 and keys[tick] == "0":
		Input.action_release("jump")
	tick += 1
	return false
