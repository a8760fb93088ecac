"""Results as terminal text, SVG and JSON. Nothing here reads or writes a stream."""
