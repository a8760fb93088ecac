"""Positions and layouts in the files and links that people bring, one module a format.

`reading.read` recognises them all. `demine.report.export` writes them all, SVG included.
"""
