"""The players. They see the table as a pirate does, and know nothing of the bag or of each other.

`catalogue`, `files` and `player` are what Python hands about. The rest is compiled: start at `weighing.py`.
"""
