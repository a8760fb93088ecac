"""Results as JSON. A cell is `[row, column]` from 0, and a count is a decimal string."""
