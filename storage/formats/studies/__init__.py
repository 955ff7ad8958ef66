"""The files that go to raters and come back, and the report."""
