extends SceneTree
## Does to the player what a game built on the export would, on a flat level. A failure is an error.

const PLATFORM_SIZE := Vector3(4.0, 0.5, 4.0)

var _level: Node
var _player: ApsisPlayer


func _initialize() -> void:
	await process_frame
	await _check_being_moved()
	for platform: Node3D in [StaticBody3D.new(), AnimatableBody3D.new(), CSGBox3D.new()]:
		var kind: String = platform.get_class()
		var mover: ApsisMover = await _ride(platform)
		# An AnimatableBody3D is a tick behind its node.
		_expect("riding a " + kind, _player.position.x, mover.position.x, 0.2)
	for rate: int in [60, 30, 50, 144]:
		Engine.physics_ticks_per_second = rate
		await _ride(StaticBody3D.new())
		Input.action_press(&"jump")
		await _wait(10)
		Input.action_release(&"jump")
		_expect("jumping off at %d Hz" % rate, _player.velocity.x, 9.0, 0.3)
	quit()


func _check_being_moved() -> void:
	_start()
	_player.throw_to(Vector3(0.0, 0.0, -10.0), 2.0)
	await _wait(180)
	_expect("a throw at the start", _player.position.z, -10.0, 0.1)

	_player.position = Vector3(9.0, 0.0, 9.0)
	_player.throw_to(Vector3(0.0, 0.0, -20.0), 2.0)
	await _wait(240)
	_expect("a throw after a shift", _player.position.z, -20.0, 0.1)

	_start()
	_player.velocity = Vector3.UP * 10.0
	await _wait(2)
	_expect("a velocity at the start", _player.velocity.y, 9.0, 1.0)

	_start()
	Input.action_press(&"move_forward")
	for _frame: int in 120:
		_player.position.x += 0.01
		await process_frame
	Input.action_release(&"move_forward")
	_expect("running in a wind", _player.velocity.length(), _player.feel.run.speed, 0.01)
	_expect("the wind's drift", _player.position.x, 1.2, 0.01)


## Stands the player on a platform until that is half way, where it goes at 9 m/s.
func _ride(platform: Node3D) -> ApsisMover:
	_start()
	var box := platform as CSGBox3D
	if box != null:
		box.size = PLATFORM_SIZE
		box.use_collision = true
	else:
		ApsisParts.add_box_shape(platform, PLATFORM_SIZE)
	var mover := ApsisMover.new()
	mover.speed = 6.0
	mover.rest = 1.0
	mover.waypoints = PackedVector3Array([Vector3(30.0, 0.0, 0.0)])
	mover.position.y = 1.0
	mover.add_child(platform)
	_level.add_child(mover)
	await _wait(5)
	_player.place(Vector3(0.0, 1.25, 0.0), Vector3.FORWARD)
	await _wait(205)
	return mover


func _start() -> void:
	if _level != null:
		_level.free()
	var scene: PackedScene = load("res://flat-explorer.tscn")
	_level = scene.instantiate()
	_player = _level.get_node("Player")
	root.add_child(_level)


func _wait(frames: int) -> void:
	for _frame: int in frames:
		await process_frame


func _expect(what: String, value: float, wanted: float, tolerance: float) -> void:
	if absf(value - wanted) > tolerance:
		push_error("%s: %f, where %f was wanted" % [what, value, wanted])
