class_name ApsisSkid
extends ApsisMove
## Skidding to a stop when the keys point back at speed.

# PARAMETERS: skid


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	if not body.is_grounded() or body.stance != null or controller.speed_share() < min_speed:
		return false
	var wish: Vector3 = controller.wish()
	var limit: float = cos(deg_to_rad(angle)) * wish.length() * body.ground_velocity.length()
	return wish.dot(body.ground_velocity) < limit


func tick(controller: ApsisController, _ticks_left: int) -> bool:
	var body: ApsisBody = controller.body
	if not body.is_grounded() or controller.wish().dot(body.ground_velocity) >= 0.0:
		return false
	controller.effects.steers = false
	var loss: float = controller.braking_on_ice(braking) * ApsisTick.SECONDS
	body.ground_velocity = body.ground_velocity.move_toward(Vector3.ZERO, loss)
	if body.ground_velocity != Vector3.ZERO:
		return true
	body.face(controller.wish().normalized())
	return false
