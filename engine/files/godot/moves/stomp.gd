class_name ApsisStomp
extends ApsisSpecialJump
## Stomping: bouncing off an enemy that the body comes down on. An enemy is any area or body in the
## group [code]stompable[/code].

const GROUP: StringName = &"stompable"
## A ground pound deals this many times the damage.
const POUND_FACTOR: float = 2.0

# PARAMETERS: stomp


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	if not controller.body.is_bouncing:
		return false
	controller.body.restore_air_moves()
	carry_run(controller)
	return true


## Whether feet that were at [param start] have come down into something from above its origin.
func is_onto(enemy: Node3D, body: ApsisBody, start: Vector3) -> bool:
	if not enabled or not enemy.is_in_group(GROUP) or (body.feet - start).dot(body.up) >= 0.0:
		return false
	return (start - enemy.global_position).dot(body.up) > 0.0


func damage_dealt(controller: ApsisController) -> float:
	var is_pounding: bool = controller.body.action == controller.feel.ground_pound
	return damage * POUND_FACTOR if is_pounding else damage
