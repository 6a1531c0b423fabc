class_name ApsisAssist
extends Resource
## What makes a jump forgiving.

# PARAMETERS: assist
