extends SceneTree
## Runs forward, jumps and stops in an exported project, and saves the last frame for the manual.
## Its arguments are the ticks of the jump, of letting go and of the picture, and then its path.


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var scene: PackedScene = load("res://apsis/main.tscn")
	var level: Node = scene.instantiate()
	var hud: ApsisHud = level.get_node("Hud")
	hud.hide()
	RenderingServer.render_loop_enabled = false
	await process_frame
	root.add_child(level)
	Input.action_press(&"move_forward")
	for tick: int in arguments[2].to_int():
		if tick == arguments[0].to_int():
			Input.action_press(&"jump")
		elif tick == arguments[1].to_int():
			Input.action_release(&"jump")
			Input.action_release(&"move_forward")
		await process_frame
	# Shadows and the sky take some frames to be ready.
	paused = true
	RenderingServer.render_loop_enabled = true
	for _frame: int in 8:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(arguments[3])
	var player: ApsisPlayer = level.get_node("Player")
	print("The feet are at ", player.global_position)
	quit()
