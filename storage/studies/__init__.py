"""Studies in the project file: their frozen design, and what raters answered."""
