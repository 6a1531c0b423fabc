class_name ApsisCrumbling
extends Node
## Makes the [ApsisSolid] above it crumble soon after it is stood on, and come back later.

signal collapsed
signal returned

## How far it shakes just before it goes, in metres.
const SHAKE: float = 0.06
## Metres by which a player may be inside it as it returns, as when standing on a solid beside it.
const MAX_OVERLAP: float = 0.01

## It crumbles this long after it is stood on.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:s") var holds_for: float = 0.5
## It comes back this long after it has crumbled, once nobody is in the way.
@export_range(0.1, 10.0, 0.01, "or_greater", "suffix:s") var returns_after: float = 3.0

## Ticks since it was stood on.
var _age: float = 0.0
var _layer: int

@onready var _solid: ApsisSolid = get_parent()


func _ready() -> void:
	process_physics_priority = ApsisMover.PRIORITY
	set_physics_process(false)
	_layer = _solid.collision_layer
	_solid.stood_on.connect(set_physics_process.bind(true))


func _physics_process(delta: float) -> void:
	var holding: int = maxi(ApsisTick.count(holds_for), 1)
	var age: int = roundi(_age)
	_age += delta * ApsisTick.PER_SECOND
	if age < holding:
		var shake := Vector3(sin(age * 1.9), 0.0, cos(age * 2.3))
		_solid.mesh_instance.position = shake * SHAKE * age / holding
	elif _solid.visible:
		_solid.hide()
		_solid.collision_layer = 0
		collapsed.emit()
	elif age >= holding + ApsisTick.count(returns_after):
		_try_to_return()


func _try_to_return() -> void:
	_solid.collision_layer = _layer
	for player: ApsisPlayer in get_tree().get_nodes_in_group(ApsisPlayer.GROUP):
		var feet: Vector3 = player.global_position
		for contact: ApsisContact in player.controller.shapes.contacts(feet, -MAX_OVERLAP):
			if contact.collider == _solid:
				_solid.collision_layer = 0
				return
	_solid.mesh_instance.position = Vector3.ZERO
	_solid.show()
	_age = 0.0
	set_physics_process(false)
	returned.emit()
