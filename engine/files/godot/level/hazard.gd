@tool
class_name ApsisHazard
extends ApsisKillZone
## A red-hot box with spikes on its broad faces. It is not solid.

# In metres.
const SPIKE_LENGTH: float = 0.6
const SPIKE_SPACING: float = 0.55
## It reaches this far past its sides, so that one which is flush with a floor is touched.
const MARGIN: float = 0.005
const MAX_SPIKES_IN_A_ROW: int = 64
## The most of its thickness that its spikes take up.
const MAX_SPIKE_SHARE: float = 0.7
const SLAB_COLOR: Color = Color("ff5a14")
const SPIKE_COLOR: Color = Color("5a1210")

## Its width, height and depth, with its spikes.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3.ONE:
	set(value):
		size = value.maxf(0.001)
		_rebuild()


func _ready() -> void:
	_rebuild()


func _rebuild() -> void:
	if not is_node_ready():
		return
	ApsisParts.clear(self)
	ApsisParts.add_box_shape(self, size + Vector3.ONE * 2.0 * MARGIN)
	# The spikes stand along its thinnest side. One that lies flat has them on top only.
	var axis: int = Vector3.AXIS_Y if size.y <= minf(size.x, size.z) else size.min_axis_index()
	var sides: Array[float] = [1.0]
	if axis != Vector3.AXIS_Y:
		sides.append(-1.0)
	var length: float = minf(SPIKE_LENGTH, MAX_SPIKE_SHARE * size[axis] / sides.size())
	var slab: MeshInstance3D = ApsisParts.add_mesh(
		self, BoxMesh.new(), ApsisParts.unshaded(SLAB_COLOR)
	)
	slab.scale = size
	for side: float in sides:
		slab.scale[axis] -= length
		slab.position[axis] -= side * length / 2.0
		_add_spikes(axis, side, length)


func _add_spikes(axis: int, side: float, length: float) -> void:
	var across: int = (axis + 1) % 3
	var along: int = (axis + 2) % 3
	var columns: int = clampi(roundi(size[across] / SPIKE_SPACING), 1, MAX_SPIKES_IN_A_ROW)
	var rows: int = clampi(roundi(size[along] / SPIKE_SPACING), 1, MAX_SPIKES_IN_A_ROW)
	var spike := CylinderMesh.new()
	spike.top_radius = 0.0
	spike.bottom_radius = 0.4 * minf(size[across] / columns, size[along] / rows)
	spike.height = length
	spike.radial_segments = 6
	spike.rings = 0
	var spikes := MultiMesh.new()
	spikes.transform_format = MultiMesh.TRANSFORM_3D
	spikes.mesh = spike
	spikes.instance_count = columns * rows
	var outward: Vector3 = Basis.IDENTITY[axis] * side
	var standing := Basis.looking_at(Basis.IDENTITY[across], outward)
	for column: int in columns:
		for row: int in rows:
			var center: Vector3 = outward * (size[axis] - length) / 2.0
			center[across] = size[across] * ((column + 0.5) / columns - 0.5)
			center[along] = size[along] * ((row + 0.5) / rows - 0.5)
			spikes.set_instance_transform(column * rows + row, Transform3D(standing, center))
	var material := StandardMaterial3D.new()
	material.albedo_color = SPIKE_COLOR
	var part := MultiMeshInstance3D.new()
	part.multimesh = spikes
	part.material_override = material
	ApsisParts.add(self, part)
