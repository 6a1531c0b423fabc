class_name ApsisAstronaut
extends Node3D
## The astronaut's joints: a run cycle, and a pose for the air and for each move.

## In radians: the waist's bend, each arm's swing and spread, and each leg's hip and knee. A pair is
## left, then right.
const POSES: Dictionary = {
	&"air": [0.0, Vector2(0.35, -0.35), Vector2(0.7, 0.7), Vector2(0.4, 1.1), Vector2(0.8, 1.4)],
	&"fall": [0.0, Vector2(0.35, -0.35), Vector2(1.4, 1.4), Vector2(0.2, 0.5), Vector2(0.6, 0.9)],
	&"crouch": [0.6, Vector2(1.2, 1.2), Vector2(0.4, 0.4), Vector2(0.9, 0.9), Vector2(1.3, 1.3)],
	&"slide": [0.0, Vector2(-0.3, 1.0), Vector2(0.9, 1.0), Vector2(0.9, 0.35), Vector2(1.3, 0.0)],
	&"skid": [0.2, Vector2(0.3, 0.3), Vector2(1.5, 1.9), Vector2(0.2, 0.9), Vector2(0.0, 1.5)],
	&"glide": [0.0, Vector2.ZERO, Vector2(1.6, 1.6), Vector2(-0.15, -0.15), Vector2(0.35, 0.35)],
	&"long_jump": [0.0, Vector2(2.9, 2.9), Vector2(0.5, 0.5), Vector2.ZERO, Vector2(0.1, 0.1)],
	&"third_jump": [0.6, Vector2.ZERO, Vector2(1.4, 1.4), Vector2(1.9, 1.9), Vector2(2.1, 2.1)],
	&"ground_pound": [0.0, Vector2.ZERO, Vector2(2.5, 2.5), Vector2(1.7, 1.7), Vector2.ZERO],
	&"wall_slide":
	[0.0, Vector2(2.4, 0.3), Vector2(0.3, 1.3), Vector2(0.9, 0.1), Vector2(1.6, 0.2)],
	&"ledge_grab":
	[0.0, Vector2(2.6, 2.6), Vector2(0.3, 0.3), Vector2(0.0, 0.1), Vector2(0.2, 0.5)],
	&"climb": [0.0, Vector2(2.2, 2.2), Vector2(0.4, 0.4), Vector2(0.8, 0.8), Vector2(1.1, 1.1)],
	&"pull_up": [0.7, Vector2(0.9, 0.9), Vector2(0.3, 0.3), Vector2(1.5, 0.2), Vector2(1.7, 0.5)],
}
const STANDING: Array = [0.0, Vector2.ZERO, Vector2(0.12, 0.12), Vector2.ZERO, Vector2.ZERO]
## The sign of X on the left side of the body and on the right.
const SIDES: Array[float] = [-1.0, 1.0]
## The time constant with which it takes up a pose, in seconds.
const POSE_TIME: float = 0.06
## The metres in a pair of steps at a crawl, and those added for each m/s.
const STRIDE_LENGTH: float = 1.2
const STRIDE_PER_SPEED: float = 0.28
## The speed at which the run cycle reaches its full weight, in m/s.
const FULL_STRIDE_SPEED: float = 4.0
# The run cycle, in radians.
const RUN_HIP_SWING: float = 0.85
const RUN_KNEE_LIFT: float = 1.2
const RUN_ARM_SWING: float = 0.95
## Seconds after a jump for which the jet pack burns.
const BURN_TIME: float = 0.3

var _pose: Array = STANDING.duplicate()
var _stride: float = 0.0
var _running: float = 0.0

@onready var _waist: Node3D = $Waist
@onready var _flames: Node3D = $Waist/Flames
@onready var _arms: Array[Node3D] = [$Waist/LeftShoulder, $Waist/RightShoulder]
@onready var _hips: Array[Node3D] = [$LeftHip, $RightHip]
@onready var _knees: Array[Node3D] = [$LeftHip/Knee, $RightHip/Knee]


func animate(body: ApsisBody, move: StringName, since_jump: float, delta: float) -> void:
	var weight: float = 1.0 - ApsisMath.decay(delta, POSE_TIME)
	var wanted: Array = STANDING
	if POSES.has(move):
		wanted = POSES[move]
	elif not body.is_grounded():
		wanted = POSES[&"air" if body.vertical_speed > 0.0 else &"fall"]
	for joint: int in _pose.size():
		_pose[joint] = lerp(_pose[joint], wanted[joint], weight)

	var is_stepping: bool = (
		move == &"climb" or (body.is_grounded() and move in [&"", &"crouch", &"dash"])
	)
	var speed: float = body.velocity().length() if is_stepping else 0.0
	_stride = fmod(_stride + TAU * speed * delta / (STRIDE_LENGTH + STRIDE_PER_SPEED * speed), TAU)
	_running = lerpf(_running, minf(speed / FULL_STRIDE_SPEED, 1.0), weight)
	_flames.visible = since_jump < BURN_TIME or move in [&"dash", &"glide", &"long_jump"]
	_set_joints()


func _set_joints() -> void:
	var bend: float = _pose[0]
	var swings: Vector2 = _pose[1]
	var spreads: Vector2 = _pose[2]
	var hips: Vector2 = _pose[3]
	var knees: Vector2 = _pose[4]
	_waist.rotation.x = -bend
	for side: int in SIDES.size():
		var swing: float = sin(_stride) * SIDES[side] * _running
		var lift: float = maxf(cos(_stride) * SIDES[side], 0.0) * _running
		_arms[side].rotation = Vector3(
			swings[side] - RUN_ARM_SWING * swing, 0.0, spreads[side] * SIDES[side]
		)
		_hips[side].rotation.x = hips[side] + RUN_HIP_SWING * swing
		_knees[side].rotation.x = -knees[side] - RUN_KNEE_LIFT * lift
