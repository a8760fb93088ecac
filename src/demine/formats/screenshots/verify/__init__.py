"""The third step of reading a screenshot: keep only what a verdict can rest on."""
