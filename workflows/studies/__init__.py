"""Human evaluation, from drawing the items to the report."""
