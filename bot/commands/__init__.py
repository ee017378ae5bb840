"""One module a feature. Importing them declares their commands."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
for _name in ("tools", "opinions"):
    importlib.import_module(f"bot.tutor.{_name}")
