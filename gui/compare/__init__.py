"""The Compare screen: systems side by side, the editors' sheet, and scores on references."""
