class_name ApsisShapes
extends RefCounted
## Overlap tests, sweeps and rays for one capsule, on Godot's own physics queries.
##
## Godot reports overlaps, and not distances. So the query's capsule is larger than the body's by a
## margin, and how deep a solid is in that margin tells how near it is.

## The margin, as a share of the radius.
const MARGIN_SHARE: float = 0.5
## The outer share of the margin gives too short a vector to take a normal from.
const BLURRED_SHARE: float = 0.1
const MAX_RESULTS: int = 64
## Metres by which the capsule is raised, to ask again about an edge.
const LEVEL_EDGE_SHIFT: float = 0.001
## A sweep that nears a surface by less than this share of its length runs along it.
const MIN_CLOSING: float = 0.01
## The most steps that a sweep takes to close in on things.
const MAX_SWEEP_STEPS: int = 32

var radius: float
## Of the capsule as it is now, standing or crouched.
var height: float
## Overlaps shallower than this are rounding error.
var tolerance: float
var planets: Array[ApsisPlanet] = []

var _owner: CollisionObject3D
var _body: ApsisBody
var _margin: float
var _float_depth: float
var _space: PhysicsDirectSpaceState3D
var _capsule := CapsuleShape3D.new()
var _query := PhysicsShapeQueryParameters3D.new()


## It meets what is in the collision mask of [param owner].
func _init(owner: CollisionObject3D) -> void:
	_owner = owner
	_query.shape = _capsule


## Takes the size and the axis of a body.
func fit(feel: ApsisFeel, body: ApsisBody) -> void:
	_body = body
	_space = _owner.get_world_3d().direct_space_state
	_query.collision_mask = _owner.collision_mask
	_float_depth = feel.body.float_depth()
	planets.assign(tree().get_nodes_in_group(ApsisPlanet.GROUP))
	tolerance = 5e-5 + 4e-7 * body.feet.length()
	resize(feel.body.radius, feel.height_of(body))


func resize(new_radius: float, new_height: float) -> void:
	if new_radius == radius and new_height == height:
		return
	radius = new_radius
	height = new_height
	_margin = MARGIN_SHARE * radius
	_capsule.radius = radius + _margin
	_capsule.height = height + 2.0 * _margin


func tree() -> SceneTree:
	return _owner.get_tree()


## How far a point is under water, or 0.
func water_depth(point: Vector3) -> float:
	var depth: float = 0.0
	for planet: ApsisPlanet in planets:
		depth = maxf(depth, planet.water_depth(point))
	return depth


## Every contact whose gap is at most [param max_gap], which must be within the margin.
func contacts(feet: Vector3, max_gap: float) -> Array[ApsisContact]:
	var found: Array[ApsisContact] = []
	var basis := Basis.looking_at(ApsisMath.any_perpendicular(_body.axis), _body.axis)
	_query.transform = Transform3D(basis, feet + _body.axis * (height / 2.0))
	_query.exclude = [_owner.get_rid()]
	var colliders: Dictionary = {}
	for hit: Dictionary in _space.intersect_shape(_query, MAX_RESULTS):
		colliders[hit["rid"]] = hit["collider"]
	# Points of contact do not say whose they are, so each body is asked alone.
	for rid: RID in colliders:
		var others: Array[RID] = [_owner.get_rid()]
		others.append_array(colliders.keys())
		others.erase(rid)
		_query.exclude = others
		var collider: Object = colliders[rid]
		_add_contacts(found, rid, collider, max_gap)
	for planet: ApsisPlanet in planets:
		_add_water_contact(found, planet, feet, max_gap)
	return found


func overlaps(feet: Vector3) -> Array[ApsisContact]:
	return contacts(feet, -tolerance)


## The contacts, less internal edges: those that lie in or behind a nearer face.
func outer_contacts(feet: Vector3, max_gap: float) -> Array[ApsisContact]:
	var all: Array[ApsisContact] = contacts(feet, max_gap)
	var outer: Array[ApsisContact] = []
	for contact: ApsisContact in all:
		var hides := func(other: ApsisContact) -> bool:
			return other.gap < contact.gap and contact.is_behind(other, tolerance)
		if contact.is_terrain() or not all.any(hides):
			outer.append(contact)
	return outer


## What the capsule would meet within [param limit] along [param direction], nearest first, as far
## as the first thing that [param stops] is true of.
##
## It goes by conservative advancement: the gap to a convex shape is convex along a line, so
## Newton's steps never overshoot.
func sweep(feet: Vector3, direction: Vector3, limit: float, stops: Callable) -> Array[ApsisContact]:
	var hits: Array[ApsisContact] = []
	var reach: float = _margin * (1.0 - BLURRED_SHARE)
	var skin: float = tolerance / 2.0
	var distance: float = 0.0
	for _step: int in MAX_SWEEP_STEPS + ceili(limit / reach):
		var advance: float = reach
		var is_stopped: bool = false
		for contact: ApsisContact in contacts(feet + direction * distance, reach):
			var closing: float = -contact.normal.dot(direction)
			var is_passed: bool = distance > 0.0 and contact.gap < -4.0 * tolerance
			if closing < MIN_CLOSING or is_passed:
				continue
			if contact.gap > skin:
				advance = minf(advance, contact.gap / closing)
			# Along a wall that the capsule touches, each seam seems to close in a little.
			elif closing * closing >= 8.0 * skin / radius:
				contact.distance = maxf(distance + contact.gap / closing, 0.0)
				hits.append(contact)
				is_stopped = is_stopped or stops.call(contact)
		distance += advance
		if is_stopped or distance > limit:
			break
	hits.sort_custom(func(a: ApsisContact, b: ApsisContact) -> bool: return a.distance < b.distance)
	return hits


## The first thing that the capsule would meet within [param limit], or null.
func first_hit(feet: Vector3, direction: Vector3, limit: float) -> ApsisContact:
	var anything := func(_hit: ApsisContact) -> bool: return true
	var hits: Array[ApsisContact] = sweep(feet, direction, limit, anything)
	return null if hits.is_empty() else hits[0]


## How far the capsule can go, up to [param limit].
func clear_distance(feet: Vector3, direction: Vector3, limit: float) -> float:
	var hit: ApsisContact = first_hit(feet, direction, limit)
	return limit if hit == null else hit.distance


## The first solid along a ray, or null. A ray that starts inside one meets it with no normal.
func cast_ray(from: Vector3, direction: Vector3, length: float) -> ApsisContact:
	var ray := PhysicsRayQueryParameters3D.create(from, from + direction * length)
	ray.collision_mask = _owner.collision_mask
	ray.exclude = [_owner.get_rid()]
	ray.hit_from_inside = true
	var hit: Dictionary = _owner.get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return null
	var contact := ApsisContact.new()
	contact.collider = hit["collider"]
	contact.point = hit["position"]
	contact.normal = hit["normal"]
	contact.distance = from.distance_to(contact.point)
	return contact


func _add_contacts(found: Array[ApsisContact], rid: RID, collider: Object, max_gap: float) -> void:
	var points: Array[Vector3] = _contact_points()
	var pose: Transform3D = PhysicsServer3D.body_get_state(
		rid, PhysicsServer3D.BODY_STATE_TRANSFORM
	)
	for index: int in range(0, points.size(), 2):
		var overlap: Vector3 = points[index + 1] - points[index]
		if overlap.length() < BLURRED_SHARE * _margin or _margin - overlap.length() > max_gap:
			continue
		var contact := ApsisContact.new()
		contact.collider = collider
		contact.rid = rid
		contact.pose = pose
		contact.point = points[index + 1]
		contact.normal = overlap.normalized()
		contact.gap = _margin - overlap.length()
		found.append(contact)


## Pairs of points: the capsule's deepest, and the one on the solid's surface.
func _contact_points() -> Array[Vector3]:
	var points: Array[Vector3] = _space.collide_shape(_query, MAX_RESULTS)
	# Godot Physics finds none where a box's edge is level with an end of the capsule's straight side.
	if points.is_empty():
		var pose: Transform3D = _query.transform
		_query.transform = pose.translated(_body.axis * LEVEL_EDGE_SHIFT)
		points = _space.collide_shape(_query, MAX_RESULTS)
		_query.transform = pose
	return points


## Water is a floor at the depth at which the body floats.
func _add_water_contact(
	found: Array[ApsisContact], planet: ApsisPlanet, feet: Vector3, max_gap: float
) -> void:
	var gap: float = _float_depth - planet.water_depth(feet)
	if gap > max_gap:
		return
	var contact := ApsisContact.new()
	contact.collider = planet
	contact.normal = planet.global_position.direction_to(feet)
	contact.point = feet - contact.normal * gap
	contact.gap = gap
	found.append(contact)
