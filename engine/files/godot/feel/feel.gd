class_name ApsisFeel
extends Resource
## Every tuned value of a character: how it runs and jumps, and which moves it has.
##
## To add a move, extend [ApsisMove], give it a property here, and put it in one of the three lists.

# PARAMETERS: feel
@export var jump := ApsisJump.new()
@export var assist := ApsisAssist.new()
@export var run := ApsisRun.new()
@export var body := ApsisCapsule.new()
@export var camera := ApsisCameraFeel.new()
@export var juice := ApsisJuice.new()

@export_group("Steering")
@export var turning := ApsisTurning.new()
@export var slopes := ApsisSlopes.new()
@export var momentum := ApsisMomentum.new()
@export var air_strafe := ApsisAirStrafe.new()

@export_group("Stances")
@export var crouch := ApsisCrouch.new()
@export var slide := ApsisSlide.new()
@export var dive := ApsisDive.new()

@export_group("Actions")
@export var skid := ApsisSkid.new()
@export var glide := ApsisGlide.new()
@export var wall_slide := ApsisWallSlide.new()
@export var climb := ApsisClimb.new()
@export var wall_swim := ApsisWallSwim.new()
@export var ledge_grab := ApsisLedgeGrab.new()
@export var pull_up := ApsisPullUp.new()
@export var ground_pound := ApsisGroundPound.new()
@export var dash := ApsisDash.new()

@export_group("Special jumps")
@export var running_jump := ApsisRunningJump.new()
@export var second_jump := ApsisSecondJump.new()
@export var third_jump := ApsisThirdJump.new()
@export var backflip := ApsisBackflip.new()
@export var long_jump := ApsisLongJump.new()
@export var skid_jump := ApsisSkidJump.new()
@export var dash_jump := ApsisDashJump.new()
@export var wall_jump := ApsisWallJump.new()
@export var stomp := ApsisStomp.new()


## How the body holds itself. In each list, a move takes over from those before it.
func stances() -> Array[ApsisMove]:
	return [crouch, slide, dive]


## What the body does.
func actions() -> Array[ApsisMove]:
	return [skid, glide, wall_slide, climb, wall_swim, ledge_grab, pull_up, ground_pound, dash]


## What a press of Jump can give in place of the plain jump.
func jumps() -> Array[ApsisMove]:
	return [
		running_jump,
		second_jump,
		third_jump,
		backflip,
		long_jump,
		skid_jump,
		dash_jump,
		wall_jump,
		stomp,
	]


func has_wall_moves() -> bool:
	var pulls_up: bool = ledge_grab.enabled or climb.enabled or wall_swim.enabled
	return pulls_up or wall_slide.enabled or wall_jump.enabled


## The height that a body has now: standing or crouched.
func height_of(state: ApsisBody) -> float:
	return crouch.full_height(body) if state.is_crouched else body.full_height()
