"""Rule sets: their options, versions, odds and approval."""
