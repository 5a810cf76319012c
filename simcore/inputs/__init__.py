"""All that a designer gives: options, settings, scenarios and sheets, and the errors in them."""
