class_name ApsisMove
extends Resource
## What every move defines. A move holds only its tuning: its state is in the [ApsisBody].

## How hard a glide or a wall slows a fall that is too fast for it, in m/s².
const FALL_BRAKING: float = 120.0


## The name of its script, as in [code]wall_jump[/code]. Signals and poses know it by this.
func move_name() -> StringName:
	var script: Script = get_script()
	return script.resource_path.get_file().get_basename()


## Whether it is on, and so is any move that it needs.
func is_enabled(_feel: ApsisFeel) -> bool:
	return true


## Starts it, if the player asks for it and it can start. Otherwise it leaves the body as it is.
func try_start(_controller: ApsisController) -> bool:
	return false


## Whether it can take over from itself.
func restarts() -> bool:
	return false


## The timer that an action starts with.
func duration_ticks(_controller: ApsisController) -> int:
	return 0


## From one start to the earliest next one.
func cooldown_ticks() -> int:
	return 0


## Runs on each tick of a stance or an action, the first included. Returns whether it goes on.
func tick(_controller: ApsisController, _ticks_left: int) -> bool:
	return false


## Brakes a fall down to a speed.
func limit_fall(controller: ApsisController, max_speed: float) -> void:
	var braked: float = -controller.body.vertical_speed - FALL_BRAKING * ApsisTick.SECONDS
	controller.effects.max_fall_speed = maxf(max_speed, braked)
