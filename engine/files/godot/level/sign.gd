@tool
class_name ApsisSign
extends Node3D
## A board with text on its +Z and -Z faces, as large as fits. It is not solid.

## The room round the text on each side, as a share of the board's shorter side.
const MARGIN: float = 0.2
## Metres between the text and its board.
const TEXT_LIFT: float = 0.006
const FONT_SIZE: int = 64
## The blank pixels over and under a line of that size.
const LEADING: float = 32.0

## It may have several lines.
@export_multiline var text: String = "":
	set(value):
		text = value
		_rebuild()
## The width, height and thickness of its board.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3.ONE:
	set(value):
		size = value.maxf(0.001)
		_rebuild()
## Of the board. The text is dark or light, to suit.
@export_color_no_alpha var color: Color = Color("1c2438"):
	set(value):
		color = value
		_rebuild()


func _ready() -> void:
	_rebuild()


func _rebuild() -> void:
	if not is_node_ready():
		return
	ApsisParts.clear(self)
	ApsisParts.add_mesh(self, BoxMesh.new(), ApsisParts.unshaded(color)).scale = size
	var room: Vector2 = Vector2(size.x, size.y) - Vector2.ONE * 2.0 * MARGIN * minf(size.x, size.y)
	var font: Font = ThemeDB.fallback_font
	var pixels: Vector2 = font.get_multiline_string_size(
		text, HORIZONTAL_ALIGNMENT_CENTER, -1, FONT_SIZE
	)
	var fit: Vector2 = room / (pixels - Vector2(0.0, LEADING)).maxf(1.0)
	for angle: float in [0.0, PI]:
		var label := Label3D.new()
		label.text = text
		label.font_size = FONT_SIZE
		label.outline_size = 0
		label.pixel_size = minf(fit.x, fit.y)
		label.double_sided = false
		label.texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC
		label.modulate = (
			Color.BLACK if color.srgb_to_linear().get_luminance() > 0.3 else Color.WHITE
		)
		label.rotation.y = angle
		label.position = label.basis.z * (size.z / 2.0 + TEXT_LIFT)
		ApsisParts.add(self, label)
