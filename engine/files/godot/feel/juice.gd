class_name ApsisJuice
extends Resource
## What is only seen. None of it changes where a body goes.

# PARAMETERS: juice
