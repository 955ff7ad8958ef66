"""Articles: importing them, reading them, and the project's figures."""
