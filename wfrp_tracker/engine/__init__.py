"""What every game runs on: a `Scene`, its dice, an `Action`, and `encounter.apply`.

The engine is handed a `Ruleset`, and knows no game. It reads no line and no file.
"""
