"""The methods. No Qt and no SQL."""
