"""No-guess layouts, graded by the hardest rule that clearing them needs."""
