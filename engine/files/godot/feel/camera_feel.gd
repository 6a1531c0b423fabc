class_name ApsisCameraFeel
extends Resource
## Where [ApsisCamera] stands, and how it follows.

# PARAMETERS: camera
