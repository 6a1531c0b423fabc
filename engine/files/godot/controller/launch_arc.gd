class_name ApsisLaunchArc
extends RefCounted
## The path of a thrown body's centre. It is a curve, and not left to gravity, so that the body
## lands on its target with any feel and through any gravity fields.

# The feel's gravity times a throw, kept within these m/s² so that none is a crawl or a blink.
const MIN_PULL: float = 6.0
const MAX_PULL: float = 40.0
const MAX_SECONDS: float = 20.0
## A throw rises a further share of the distance that it covers, so that a long one is not flat.
const RISE_PER_METRE: float = 0.125
## Between two fields, the share of the distance for which the curve keeps to each end's vertical.
const TANGENT_SHARE: float = 0.4
## An end on the far side of its planet swings out sideways by this many radii, to clear it.
const SWING_RADII: float = 5.0
## An end begins to swing out once the cosine between its up and the way to the other is under this.
const SWING_COS: float = 0.3

## Where the feet land.
var target: Vector3
var ticks: int

var _from: Vector3
var _to: Vector3
var _gravity: ApsisGravity
## Under one gravity it is a parabola, which tops the level way by these metres half way.
var _rise: float
## From one gravity to another it is a cubic Bézier curve with these control points.
var _controls: Array[Vector3] = []


## A short throw rises [param height] metres over its higher end.
func _init(controller: ApsisController, landing: Vector3, height: float) -> void:
	var body: ApsisBody = controller.body
	var tree: SceneTree = controller.shapes.tree()
	var half_height: float = controller.feel.body.full_height() / 2.0
	# A target on a floor may lie on the very edge of a zone, where a body's centre is well inside.
	var over_target: Vector3 = landing + ApsisGravity.at(tree, landing).up_at(landing) * half_height
	_gravity = ApsisGravity.at(tree, over_target)
	target = landing
	_from = body.feet + body.axis * half_height
	_to = landing + _gravity.up_at(landing) * half_height
	var pull: float = clampf(controller.feel.gravity, MIN_PULL, MAX_PULL)
	var seconds: float
	if _gravity.pulls_like(body.gravity):
		var climb: float = _gravity.height_above(_to, _from)
		var distance: float = _gravity.horizontal_distance(_from, _to)
		var apex: float = maxf(climb, 0.0) + height + RISE_PER_METRE * distance
		seconds = sqrt(2.0 * apex / pull) + sqrt(2.0 * (apex - climb) / pull)
		_rise = pull * seconds * seconds / 8.0
	else:
		var tangent: float = height + TANGENT_SHARE * _from.distance_to(_to)
		seconds = 2.0 * sqrt(2.0 * tangent / pull)
		_controls.append(_control_point(_from, _to, body.gravity, tangent))
		_controls.append(_control_point(_to, _from, _gravity, tangent))
	ticks = maxi(ApsisTick.count(minf(seconds, MAX_SECONDS)), 1)


## Where the body's centre is after some ticks.
func center_at(age: int) -> Vector3:
	var progress: float = float(age) / ticks
	if not _controls.is_empty():
		return _from.bezier_interpolate(_controls[0], _controls[1], _to, progress)
	var height: float = 4.0 * _rise * progress * (1.0 - progress)
	var up: Vector3 = _gravity.up_at(_from)
	if not _gravity.is_curved():
		return _from.lerp(_to, progress) + up * height

	# The way goes round whatever gravity pulls toward.
	var first: Vector3 = _gravity.radial(_from)
	var last: Vector3 = _gravity.radial(_to)
	var pivot: Vector3 = _gravity.axis
	if _gravity.kind == ApsisGravity.Kind.RADIAL:
		pivot = ApsisMath.direction_or(first.cross(last), ApsisMath.any_perpendicular(up))
	var angle: float = ApsisMath.turn_between(first, last, pivot, PI)
	var radius: float = lerpf(first.length(), last.length(), progress) + height
	return (_from - first).lerp(_to - last, progress) + up.rotated(pivot, angle * progress) * radius


## It lies over one end of a throw, and out to the side if the other end is behind the ground.
func _control_point(end: Vector3, other: Vector3, gravity: ApsisGravity, height: float) -> Vector3:
	var up: Vector3 = gravity.up_at(end)
	var toward: Vector3 = ApsisMath.direction_or(other - end, up)
	var side := ApsisMath.direction_or(
		ApsisMath.flatten(up, toward), ApsisMath.any_perpendicular(up)
	)
	var swing: float = clampf(SWING_COS - up.dot(toward), 0.0, 1.0)
	return end + up * height + side * (SWING_RADII * gravity.radial(end).length() * swing)
