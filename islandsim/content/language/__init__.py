"""The language of abilities and cards. All that can be said is in `grammar/`.

text -> `spelling` -> plain words -> `parser` -> sentences of `terms` -> `clauses` -> `meaning` -> rules -> `saying`
"""
