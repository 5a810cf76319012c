"""Balance as a test: does each game still meet its targets?"""
