"""The players. They see the table as a pirate does, and know nothing of the bag or of each other."""
