"""The formats that are text. Each module has a row in `formats/table.py`."""
