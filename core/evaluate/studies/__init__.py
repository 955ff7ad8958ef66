"""Human evaluation: its design, and the statistics of its ratings."""
