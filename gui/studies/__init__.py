"""The Studies screen: design a study, rate, hand out, collect, and read the results."""
