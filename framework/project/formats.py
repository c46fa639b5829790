"""Which files are scenes."""

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
SCENE_SUFFIXES = (".yaml", ".yml", *TILED_SUFFIXES)
