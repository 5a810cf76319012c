"""A module for each kind of workbook. Each asks that format's own library, and fills a `Worksheet` for each sheet."""
