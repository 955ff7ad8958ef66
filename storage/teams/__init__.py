"""Work that is shared out, and the slices that carry it."""
