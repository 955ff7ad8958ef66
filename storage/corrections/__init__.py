"""People's reviews of pairs, with their history and the audits drawn from them."""
