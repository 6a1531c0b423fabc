class_name ApsisJump
extends Resource
## The plain jump. [ApsisJumping] has its formula.

# PARAMETERS: jump
