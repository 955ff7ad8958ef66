"""The project file, a module or a package per noun."""
