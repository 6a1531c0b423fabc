class_name ApsisTurning
extends Resource
## A turn rate: the body runs the way that it faces, and takes time to face another way.

# PARAMETERS: turning


## Turns the body toward the keys for one tick, and returns the direction to run in. Its velocity
## turns with it only where it has grip.
func turn(body: ApsisBody, wish: Vector3, top_speed: float, has_grip: bool) -> Vector3:
	body.run_direction = body.facing()
	if wish == Vector3.ZERO:
		return wish
	var speed_share: float = minf(body.ground_velocity.length() / maxf(top_speed, 1e-6), 1.0)
	var rate: float = deg_to_rad(lerpf(rate_at_rest, rate_at_speed, speed_share))
	var angle := ApsisMath.turn_between(body.run_direction, wish, body.up, rate * ApsisTick.SECONDS)
	body.run_direction = body.run_direction.rotated(body.up, angle)
	if not body.is_grounded():
		return wish
	# Along a wall the velocity is not the way that it faces, and may be where the keys point.
	var turned: Vector3 = body.ground_velocity.rotated(body.up, angle)
	if has_grip and turned.dot(wish) >= body.ground_velocity.dot(wish):
		body.ground_velocity = turned
	# It keeps its speed through a turn, and gains none, so from a stand it turns on the spot.
	return body.run_direction * minf(maxf(wish.dot(body.run_direction), speed_share), wish.length())
