class_name ApsisPlacement
## Putting a body somewhere.

## A body placed within these metres of the ground starts on it.
const SNAP: float = 0.03
## Each try is twice as high as the last, so these are enough to clear the largest level.
const MAX_UNSTICK_TRIES: int = 24


## A body at rest, as near to [param feet] as there is room, and grounded if it is on the ground.
static func place(
	feel: ApsisFeel, shapes: ApsisShapes, feet: Vector3, heading: Vector3
) -> ApsisController:
	var body := ApsisBody.new()
	body.feet = feet
	body.gravity = ApsisGravity.at(shapes.tree(), feet)
	body.up = body.gravity.up_at(feet)
	body.axis = body.up
	body.heading = ApsisMath.tangent(heading, body.up)
	var controller := ApsisController.new(feel, body, shapes)
	_unstick(controller)
	ApsisGround.snap(controller, SNAP)
	controller.update_wading()
	return controller


## Moves a body to as near to [param feet] as there is room. It keeps its speed and its moves.
static func shift(controller: ApsisController, feet: Vector3) -> void:
	controller.body.feet = feet
	controller.body.launch = null
	_unstick(controller)
	if controller.body.is_grounded():
		ApsisGround.stay_on(controller, SNAP)


## Frees the body by the nearest way out if there is one, and otherwise straight up.
static func _unstick(controller: ApsisController) -> void:
	var shapes: ApsisShapes = controller.shapes
	var start: Vector3 = controller.body.feet
	for planet: ApsisPlanet in shapes.planets:
		start = planet.surfaced(start, controller.feel.body.float_depth())
	var lift: float = controller.substep()
	for _try: int in MAX_UNSTICK_TRIES:
		controller.move_to(start)
		var freed := ApsisDepenetration.along_normals(controller, start, INF)
		# The way out of one solid must not lead through another.
		var way: Vector3 = freed.feet - start
		var beyond: float = way.length() - shapes.radius
		var is_barred: bool = (
			beyond > 0.0 and shapes.first_hit(start, way.normalized(), beyond) != null
		)
		if freed.is_free and not is_barred:
			controller.move_to(freed.feet)
			return
		start += controller.body.up * lift
		lift *= 2.0
