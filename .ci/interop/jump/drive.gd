# Plays keys through the exported jump on level ground, and writes each height.
extends SceneTree


func _init() -> void:
	var jump: Reference = load("res://jump.gd").new()
	var keys: File = File.new()
	var heights: File = File.new()
	keys.open("res://keys.txt", File.READ)
	heights.open("res://gd.txt", File.WRITE)
	var height: float = 0.0
	for key in keys.get_as_text().split("\n", false):
		jump.floor_distance = height
		height += jump.step(key == "2", key != "0", height == 0.0, false) / 60.0
		height = 0.0 if height < 1e-4 else height
		heights.store_line("%.6f" % height)
	heights.close()
	quit()
