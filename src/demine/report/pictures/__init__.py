"""Results as pictures: SVG, and marks drawn on an image."""
