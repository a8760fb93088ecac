"""The second step of reading a screenshot: say what each site of a grid shows."""
