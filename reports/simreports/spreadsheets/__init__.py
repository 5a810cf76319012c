"""Tables as spreadsheets: CSV files, the workbook beside a page, and sheets for a designer to edit."""
