"""Results as terminal text, pictures and JSON. Nothing here reads or writes a stream."""
