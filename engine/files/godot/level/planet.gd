class_name ApsisPlanet
extends ApsisGravityField
## A planet. It pulls toward its centre, and makes solid ground and water of the meshes named
## Terrain and InlandWater under it.

const GROUP: StringName = &"apsis_planets"
# The physics layers, 31 and 32, on which rays find the height of the ground and of lakes.
const GROUND_LAYER: int = 1 << 30
const WATER_LAYER: int = 1 << 31
## A ray along an edge can slip between two triangles, so it is aimed off by this share.
const RAY_OFFSET: Vector3 = Vector3(1.3e-5, 0.7e-5, 2.1e-5)
## Metres by which a point may be under the ground, or under its floating depth, and be left there.
const SURFACE_TOLERANCE: float = 0.01

## Its mean radius.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var radius: float = 30.0
## No ground is further from its centre.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var outer_radius: float = 40.0
## It is 0 with no sea.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var sea_radius: float = 0.0
## Without this it is only solid, and down stays -Y.
@export var pulls: bool = true
## Touching its sea, lakes or rivers counts as a fall.
@export var is_water_harmful: bool = false
## A feel that has the climb can climb its cliffs.
@export var climbable: bool = false

var _has_inland_water: bool = false


func _ready() -> void:
	add_to_group(GROUP)
	ApsisParts.clear(self)
	for terrain: MeshInstance3D in find_children("Terrain", "MeshInstance3D", true, false):
		var ground := ApsisSurface.new()
		ground.is_terrain = true
		ground.climbable = climbable
		_add_body(ground, 1 | GROUND_LAYER, terrain)
	for water: MeshInstance3D in find_children("InlandWater", "MeshInstance3D", true, false):
		_add_body(StaticBody3D.new(), WATER_LAYER, water)
		_has_inland_water = true


## It is as near as its ground or its water.
func distance_from(point: Vector3) -> float:
	if not pulls:
		return INF
	var surface: float = maxf(_ground_radius(point), _water_radius(point))
	return point.distance_to(global_position) - surface


## Metres under the surface of its sea, a lake or a river. It is negative over them.
func water_depth(point: Vector3) -> float:
	var distance: float = point.distance_to(global_position)
	return (sea_radius if distance > outer_radius else _water_radius(point)) - distance


## The point, or where feet come to rest over it if it is in the ground or too deep in water.
func surfaced(point: Vector3, float_depth: float) -> Vector3:
	var lowest: float = maxf(_ground_radius(point), _water_radius(point) - float_depth)
	if point.distance_to(global_position) > lowest - SURFACE_TOLERANCE:
		return point
	return global_position + gravity().up_at(point) * lowest


func _add_body(body: StaticBody3D, layer: int, mesh: MeshInstance3D) -> void:
	body.collision_layer = layer
	ApsisParts.add(self, body)
	ApsisMeshSurface.add_triangles(body, mesh)


func _ground_radius(point: Vector3) -> float:
	return _radius_of(GROUND_LAYER, point, radius)


func _water_radius(point: Vector3) -> float:
	if not _has_inland_water:
		return sea_radius
	return maxf(_radius_of(WATER_LAYER, point, 0.0), sea_radius)


## The distance from its centre to a layer's surface below a point, or [param missing].
func _radius_of(layer: int, point: Vector3, missing: float) -> float:
	var up: Vector3 = (global_position.direction_to(point) + RAY_OFFSET).normalized()
	var from: Vector3 = global_position + up * (outer_radius + 1.0)
	var ray := PhysicsRayQueryParameters3D.create(from, global_position, layer)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return missing
	var found: Vector3 = hit["position"]
	return found.distance_to(global_position)
