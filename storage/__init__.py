"""The project file, one module per noun."""
