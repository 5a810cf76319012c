"""Every phrase of the language. `notation.py` says how to read them, and `parser.py` how they make sentences."""
