extends SceneTree
## Plays each case of cases.json through the input actions, and writes the paths to paths.json.

var _cases: Array = JSON.parse_string(FileAccess.get_file_as_string("res://cases.json"))
var _paths: Array[Array] = []
var _path: Array[Array] = []
var _level: Node
var _player: ApsisPlayer
var _has_stomped: bool = false


func _process(_delta: float) -> bool:
	if _level != null:
		var feet: Vector3 = _player.global_position
		_path.append([feet.x, feet.y, feet.z, _player.is_on_floor(), _has_stomped])
		if _path.size() == _cases[_paths.size()]["ticks"]:
			_paths.append(_path)
			_level.free()
			_level = null
	if _paths.size() == _cases.size():
		FileAccess.open("res://paths.json", FileAccess.WRITE).store_string(JSON.stringify(_paths))
		return true
	var case: Dictionary = _cases[_paths.size()]
	if _level == null:
		_start(case)
	_press(case, _path.size())
	return false


func _start(case: Dictionary) -> void:
	_path = []
	_has_stomped = false
	var scene_path: String = case["scene"]
	var feel_path: String = case["feel"]
	var scene: PackedScene = load(scene_path)
	_level = scene.instantiate()
	_player = _level.get_node("Player")
	_player.feel = load(feel_path)
	_player.stomped.connect(func(_enemy: Node3D, _damage: float) -> void: _has_stomped = true)
	if case["is_wall_painted"]:
		var wall: ApsisSolid = _level.get_node("Solids/Wall")
		wall.diveable = true
	var enemy_center: Array = case["enemy"]
	if not enemy_center.is_empty():
		_add_enemy(PackedFloat32Array(enemy_center))
	root.add_child(_level)
	for action: StringName in InputMap.get_actions():
		Input.action_release(action)


## It is a metre wide, and stands on the ground.
func _add_enemy(center: PackedFloat32Array) -> void:
	var enemy := Area3D.new()
	enemy.add_to_group(ApsisStomp.GROUP)
	enemy.position = Vector3(center[0], center[1], center[2])
	ApsisParts.add_box_shape(enemy, Vector3(1.0, 2.0 * center[1], 1.0))
	_level.add_child(enemy)


func _press(case: Dictionary, tick: int) -> void:
	for hold: Array in case["holds"]:
		var action: String = hold[0]
		if tick == hold[2]:
			Input.action_release(action)
	for hold: Array in case["holds"]:
		var action: String = hold[0]
		if tick == hold[1]:
			Input.action_press(action)
	for turn: Array in case["turns"]:
		var degrees: float = turn[0]
		if tick >= turn[1] and tick < turn[2]:
			_player.input.look(Vector2(deg_to_rad(degrees) * ApsisTick.SECONDS, 0.0))
