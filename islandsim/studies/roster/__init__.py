"""The designer's sheets, shown as they were read or written out to start from."""
