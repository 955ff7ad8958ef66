"""The Pairs screen: the review queue, the picture of a pair, and its correction."""
