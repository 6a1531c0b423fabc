class_name ApsisKillZone
extends ApsisTrigger
## Touching it counts as a fall. It is not seen, and takes whatever shapes are put under it.


func touch(player: ApsisPlayer) -> void:
	player.kill()
