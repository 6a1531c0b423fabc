class_name ApsisTriggerSensor
extends RefCounted
## Finds the triggers and the enemies that a player touches, in the very tick that it does. An
## area's own signals come a frame later, and miss a fast body.

## The most places at which one tick's move is tested.
const MAX_SAMPLES: int = 256

var _player: ApsisPlayer
var _capsule := CapsuleShape3D.new()
var _query := PhysicsShapeQueryParameters3D.new()
## The triggers that ignore the player because it was put down on them, and has yet to step off.
var _arrived_on: Array[ApsisTrigger] = []


func _init(player: ApsisPlayer) -> void:
	_player = player
	_query.shape = _capsule
	_query.collide_with_areas = true


## Call when the player has been put somewhere.
func note_arrival() -> void:
	_arrived_on.assign(_player.get_tree().get_nodes_in_group(ApsisTrigger.IGNORES_ARRIVALS))
	_forget_left_triggers()


## Sets off whatever the player has touched on its way from [param start].
func sense(start: Vector3) -> void:
	var controller: ApsisController = _player.controller
	_forget_left_triggers()
	for touched: Node3D in _touched(start):
		var trigger := touched as ApsisTrigger
		if trigger != null and trigger not in _arrived_on:
			trigger.touch(_player)
		elif controller.feel.stomp.is_onto(touched, controller.body, start):
			_player.bounce_off(touched)
		if _player.controller != controller:
			# It has been put somewhere else.
			return


func _forget_left_triggers() -> void:
	for index: int in range(_arrived_on.size() - 1, -1, -1):
		if (
			not is_instance_valid(_arrived_on[index])
			or not _arrived_on[index].is_underfoot(_player)
		):
			_arrived_on.remove_at(index)


func _touched(start: Vector3) -> Array[Node3D]:
	var body: ApsisBody = _player.controller.body
	var shapes: ApsisShapes = _player.controller.shapes
	_capsule.radius = shapes.radius
	_capsule.height = shapes.height
	_query.exclude = [_player.get_rid()]
	_query.collide_with_bodies = _player.feel.stomp.enabled
	var space: PhysicsDirectSpaceState3D = _player.get_world_3d().direct_space_state
	var touched: Array[Node3D] = []
	var count: int = clampi(ceili(start.distance_to(body.feet) / shapes.radius), 1, MAX_SAMPLES)
	for sample: int in range(1, count + 1):
		var feet: Vector3 = start.lerp(body.feet, float(sample) / count)
		_query.transform = Transform3D(_player.global_basis, feet + body.axis * shapes.height / 2.0)
		for hit: Dictionary in space.intersect_shape(_query):
			var collider: Object = hit["collider"]
			if collider is Node3D and collider not in touched:
				touched.append(collider)
	return touched
