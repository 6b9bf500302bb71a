"""The demo's made-up past: summary rows with no rounds, counts or players behind them."""
