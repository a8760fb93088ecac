"""Reviews a recorded game, judging each move by what could be known then, and sums up many."""
