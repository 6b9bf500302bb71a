"""Forecasts demand and suggests which tables to open. It is pure: `next_week` feeds it."""
