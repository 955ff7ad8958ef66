"""What annotators do: reviewing, correcting, auditing and writing references."""
