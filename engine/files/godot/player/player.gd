class_name ApsisPlayer
extends CharacterBody3D
## The character that [ApsisController] moves. Its origin is its feet.
##
## Set [member Node3D.global_position] to shift it, or [member CharacterBody3D.velocity] to knock it
## about, and call [method place] to put it down at rest. It does not need [method move_and_slide].

## [param kind] is [code]jump[/code], [code]air_jump[/code], or a special jump's name.
signal jumped(kind: StringName)
## [param speed] is that of the fall, in m/s.
signal landed(speed: float)
## A stance or an action has begun, such as [code]slide[/code] or [code]dash[/code].
signal move_started(move_name: StringName)
signal stomped(enemy: Node3D, damage: float)
signal splashed
## It has fallen off the level, touched a hazard or been crushed, and is about to respawn.
signal fell
## It has been put somewhere, as by a respawn or a teleporter.
signal placed

const GROUP: StringName = &"apsis_players"
## Metres over the feet within which a floor overhead is found, in a zone that pulls upward.
const ON_A_SURFACE: float = 0.1

## How it runs and jumps, and which moves it has.
@export var feel := ApsisFeel.new()
## Outside every gravity field, it has fallen off once its feet are under this.
@export_range(-100.0, 100.0, 0.01, "or_less", "or_greater", "suffix:m") var kill_height := -100.0
## Whether it starts in first person, unless the feel's camera says.
@export var is_first_person: bool = false
## A model that faces +Z, in place of the astronaut.
@export var model: PackedScene

## Where it comes back to. With none, that is the start.
var checkpoint: Node3D
## It is null until the first physics frame.
var controller: ApsisController

var _start: Transform3D
var _shapes := ApsisShapes.new(self)
var _triggers := ApsisTriggerSensor.new(self)
var _unspent_seconds: float = 0.0
var _seconds_since_tick: float = 0.0
# As it last set them, to notice another script's changes.
var _shown_transform: Transform3D
var _shown_velocity: Vector3

@onready var input: ApsisInput = $Input
@onready var _collision: CollisionShape3D = $CollisionShape3D


func _ready() -> void:
	add_to_group(GROUP)
	_start = global_transform
	if feel.camera.view != "level":
		is_first_person = feel.camera.view == "first"


func _physics_process(delta: float) -> void:
	_take_outside_changes()
	input.poll()
	# It ticks 60 times a second whatever the project's own rate is.
	_unspent_seconds += delta
	_seconds_since_tick += delta
	while _unspent_seconds > ApsisTick.SECONDS / 2.0:
		_unspent_seconds -= ApsisTick.SECONDS
		_run_tick(input.take_intent(feel.camera, is_first_person))
	_show()


## Puts it at rest, as near to [param feet] as there is room.
func place(feet: Vector3, heading: Vector3) -> void:
	# A test move makes the physics server take in shapes that were added in this frame.
	test_move(global_transform, Vector3.ZERO)
	var stance: ApsisMove = controller.body.stance if controller != null else null
	controller = ApsisPlacement.place(feel, _shapes, _clear_of_floor_overhead(feet), heading)
	controller.body.stance = stance
	_triggers.note_arrival()
	_show()
	reset_physics_interpolation()
	placed.emit()


## Puts it at its checkpoint, or at the start.
func respawn() -> void:
	var spawn: Transform3D = (
		checkpoint.global_transform if is_instance_valid(checkpoint) else _start
	)
	place(spawn.origin, -spawn.basis.z)


## Counts as a fall.
func kill() -> void:
	fell.emit()
	respawn()


## Throws it onto a target, by an arc that rises [param height] metres over its higher end.
func throw_to(target: Vector3, height: float) -> void:
	_take_outside_changes()
	ApsisLaunching.throw(controller, target, height)


## Stomps on an enemy.
func bounce_off(enemy: Node3D) -> void:
	controller.body.is_bouncing = true
	stomped.emit(enemy, feel.stomp.damage_dealt(controller))


func _run_tick(intent: ApsisIntent) -> void:
	var body: ApsisBody = controller.body
	var start: Vector3 = body.feet
	controller.feel = feel
	controller.platform_seconds = _seconds_since_tick
	_seconds_since_tick = 0.0
	var result: ApsisResult = controller.run_tick(intent)
	# Whoever answers a signal sees where the tick has left it.
	_show_transform()
	_announce(result)
	if body.is_grounded() and body.ground.collider is ApsisSurface:
		(body.ground.collider as ApsisSurface).stood_on.emit()
	if result.is_crushed or _is_lost(body):
		kill()
	elif input.take_respawn():
		respawn()
	else:
		_triggers.sense(start)
	_take_outside_changes()


func _announce(result: ApsisResult) -> void:
	for move: ApsisMove in [result.started_stance, result.started_action]:
		if move != null:
			move_started.emit(move.move_name())
	if result.has_air_jumped:
		jumped.emit(&"air_jump")
	elif result.has_jumped:
		var special: ApsisSpecialJump = controller.body.special_jump
		jumped.emit(special.move_name() if special != null else &"jump")
	if result.has_landed:
		landed.emit(result.landing_speed)
	if result.has_splashed:
		splashed.emit()


func _is_lost(body: ApsisBody) -> bool:
	if body.gravity.field == null and body.feet.y < kill_height:
		return true
	for planet: ApsisPlanet in _shapes.planets:
		if planet.is_water_harmful and planet.water_depth(body.feet) > 0.0:
			return true
	return false


## On a floor in a zone that pulls upward, a body stands on its head, or it would be in that floor.
func _clear_of_floor_overhead(feet: Vector3) -> Vector3:
	var gravity: ApsisGravity = ApsisGravity.at(get_tree(), feet)
	if gravity.field is not ApsisGravityZone:
		return feet
	var up: Vector3 = gravity.up_at(feet)
	var hit: ApsisContact = _shapes.cast_ray(feet - up * ON_A_SURFACE, up, 2.0 * ON_A_SURFACE)
	if hit == null or hit.normal == Vector3.ZERO:
		return feet
	return hit.point - up * feel.body.full_height()


## Follows what another script has done to the node's transform or velocity.
func _take_outside_changes() -> void:
	if controller == null:
		var first_velocity: Vector3 = velocity
		place(global_position, -global_basis.z)
		velocity = first_velocity
	var body: ApsisBody = controller.body
	if not global_position.is_equal_approx(_shown_transform.origin):
		ApsisPlacement.shift(controller, global_position)
	if not global_basis.is_equal_approx(_shown_transform.basis):
		body.heading = ApsisMath.tangent(-global_basis.z, body.axis)
	if velocity != _shown_velocity:
		body.launch = null
		body.ground_velocity = ApsisMath.flatten(velocity, body.up)
		body.inherited_velocity = Vector3.ZERO
		body.end_lift()
		body.vertical_speed = velocity.dot(body.up)
		if body.vertical_speed > 0.0:
			body.ground = null
		elif body.is_grounded():
			body.vertical_speed = 0.0
	_show_transform()


## Brings the node up to date with the body.
func _show() -> void:
	var body: ApsisBody = controller.body
	var capsule := _collision.shape as CapsuleShape3D
	if (
		not is_equal_approx(capsule.height, _shapes.height)
		or not is_equal_approx(capsule.radius, _shapes.radius)
	):
		capsule.radius = _shapes.radius
		capsule.height = _shapes.height
		_collision.position.y = _shapes.height / 2.0
	# A move of next to nothing keeps is_on_floor() and get_floor_normal() true to the body.
	_show_transform()
	up_direction = body.up
	velocity = -body.up if body.is_grounded() else body.up * 1e-3
	move_and_slide()
	_show_transform()


func _show_transform() -> void:
	var body: ApsisBody = controller.body
	global_transform = Transform3D(Basis.looking_at(body.heading, body.axis), body.feet)
	velocity = body.velocity()
	_shown_transform = global_transform
	_shown_velocity = velocity
