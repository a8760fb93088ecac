"""Draws Minesweeper in made-up skins, and fits the screenshot reader's networks to them."""
