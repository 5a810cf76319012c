"""All that leans on Numba's private parts, and so the one place to mend if a new Numba changes them.

It subclasses and registers types of its own, and replaces nothing: other code in the process has the Numba that it
would have had without us. All of it is here for speed.
"""
