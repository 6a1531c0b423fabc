class_name ApsisMath
## Vectors in the plane at right angles to up, and rounding.


## Rounds to 32 bits, as Apsis does. It decides on which tick a jump's speed passes zero.
static func single(value: float) -> float:
	return Vector2(value, 0.0).x


## The part of a vector that is at right angles to a unit normal.
static func flatten(vector: Vector3, normal: Vector3) -> Vector3:
	return vector - normal * vector.dot(normal)


static func direction_or(vector: Vector3, fallback: Vector3) -> Vector3:
	return vector.normalized() if vector.length_squared() > 1e-12 else fallback


static func any_perpendicular(direction: Vector3) -> Vector3:
	var other: Vector3 = Vector3.UP if absf(direction.y) < 0.9 else Vector3.BACK
	return other.cross(direction).normalized()


## The unit vector at right angles to [param up] that is nearest to [param direction].
static func tangent(direction: Vector3, up: Vector3) -> Vector3:
	var flat: Vector3 = flatten(direction, up)
	return flat.normalized() if flat.length_squared() > 1e-10 else any_perpendicular(up)


## Turns a vector that is tangent to [param from] by the shortest rotation to [param to].
## Unlike a quaternion between the two, this stays exact for the tiny angles of one tick.
static func parallel_transport(vector: Vector3, from: Vector3, to: Vector3) -> Vector3:
	var closeness: float = 1.0 + from.dot(to)
	if closeness < 1e-4:
		return flatten(vector, to)
	return flatten(vector - (from + to) * (vector.dot(to) / closeness), to)


## The radians about [param up], within a limit, that bring one level vector nearest to another.
static func turn_between(from: Vector3, to: Vector3, up: Vector3, limit: float) -> float:
	return clampf(atan2(from.cross(to).dot(up), from.dot(to)), -limit, limit)


## What is left of something that fades with a time constant.
static func decay(elapsed: float, time: float) -> float:
	return exp(-elapsed / time) if time > 0.0 else 0.0


## Rises from 0 to 1 at [param peak] seconds, and then dies away.
static func impulse(seconds: float, peak: float) -> float:
	return seconds / peak * exp(1.0 - seconds / peak)
