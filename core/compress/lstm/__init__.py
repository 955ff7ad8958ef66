"""Section 3: an encoder-decoder that labels each word keep or delete, with three kinds of length control."""
