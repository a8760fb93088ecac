"""What a post puts round its cells. Each module takes off one layer, in the order of `grid`."""
