"""The language of abilities and cards.

text -> `spelling` -> words -> `parser`, by the `grammar` -> sentences of `terms` -> `meaning` -> rules -> `saying`
"""
