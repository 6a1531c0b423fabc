class_name ApsisAirStrafe
extends Resource
## Air strafing: in the air the keys add speed along their own direction only, and nothing slows
## the body.

# PARAMETERS: air_strafe


## The velocity after one tick.
func accelerate(velocity: Vector3, wish: Vector3, top_speed: float) -> Vector3:
	var direction: Vector3 = wish.normalized()
	var room: float = cap * top_speed * wish.length() - velocity.dot(direction)
	var most: float = acceleration * wish.length() * ApsisTick.SECONDS
	return velocity + direction * clampf(room, 0.0, most)
