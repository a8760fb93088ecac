"""The local deduction rules, and the `Knowledge` that they work on."""
