"""Luffy's Bento Panic: its rules, characters, bots and studies."""
