"""WFRP's abilities, each one entry in one file. Loading a file registers them."""

from importlib import import_module
from pkgutil import iter_modules

from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES

for _file in iter_modules(__path__):
    import_module(f"{__name__}.{_file.name}")

__all__ = ["ABILITIES"]
