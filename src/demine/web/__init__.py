"""The page, and the JSON API behind it. Needs the extra `web`."""
