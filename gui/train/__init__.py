"""The Train screen: the form, the queue and its curves, the trained models, and the sweep."""
