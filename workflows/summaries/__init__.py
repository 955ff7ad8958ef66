"""One-line summaries, and the title models behind them."""
