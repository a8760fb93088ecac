"""Results as JSON. A cell is `[row, column]` from 0, and a count is a decimal string.

Each shape that the API gives is a `TypedDict`. The type checker holds the code to it, and the API's
schema is made from it.
"""
