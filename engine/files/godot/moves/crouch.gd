class_name ApsisCrouch
extends ApsisMove
## Crouching: a shorter, slower body, which fits under low roofs.

## A body that is wading deeper than this share floats, and cannot crouch.
const MAX_WADING: float = 0.7
## Standing up may push the body off a leaning wall by this share of its radius.
const MAX_STANDING_PUSH: float = 0.25

# PARAMETERS: crouch


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not is_held(controller) and not controller.body.is_crouched:
		return false
	controller.body.crouch_speed_share = controller.speed_share()
	controller.body.crouch_ticks_ago = 0
	return true


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	controller.effects.crouches = is_held(controller)
	if not controller.effects.crouches and not controller.body.is_crouched:
		return false
	if controller.body.is_grounded():
		controller.effects.speed_factor = speed
	return true


## Of the crouched capsule.
func full_height(standing: ApsisCapsule) -> float:
	return clampf(height, 2.0 * standing.radius, standing.full_height())


## Whether Dive is held on ground that it can crouch on.
func is_held(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	return controller.intent.is_dive_held and body.is_grounded() and body.wading < MAX_WADING


## Whether a jump now would be one from a crouch.
func is_jumped_from(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	var is_diving: bool = body.stance == controller.feel.dive
	return controller.intent.is_dive_held and body.can_jump_from_ground() and not is_diving


## Shrinks the capsule, or stands it up again where there is room. Call once the stance has run.
func fit_capsule(controller: ApsisController) -> void:
	var body: ApsisBody = controller.body
	var standing: ApsisCapsule = controller.feel.body
	if controller.effects.crouches == body.is_crouched:
		return
	if not controller.effects.crouches:
		controller.shapes.resize(standing.radius, standing.full_height())
		var limit: float = MAX_STANDING_PUSH * standing.radius
		var stood := ApsisDepenetration.sideways(controller, body.feet, limit)
		if stood.is_free:
			body.feet = stood.feet
			body.is_crouched = false
			return
		# Hopping under a low roof is no quicker than crawling.
		controller.effects.speed_factor = speed
	body.is_crouched = true
	controller.shapes.resize(standing.radius, full_height(standing))
