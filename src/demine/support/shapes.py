"""The `TypedDict` with which the shape of some JSON is stated."""

import sys

if sys.version_info >= (3, 12):
    from typing import TypedDict
else:  # pydantic cannot make a schema from the standard one before 3.12.
    from typing_extensions import TypedDict

__all__ = ["TypedDict"]
