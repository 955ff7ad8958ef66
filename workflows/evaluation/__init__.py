"""Reference sets, and scoring systems against them."""
