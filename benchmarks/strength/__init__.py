"""Tools for making a policy stronger, and for seeing whether it is."""
