"""The compression paper's experiment: every system at every threshold."""
