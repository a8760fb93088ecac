"""Makes the value function and the opening book that the built-in policies use."""
