from core import old_names

old_names.install()
