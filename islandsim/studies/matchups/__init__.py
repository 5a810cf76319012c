"""The study of every pair of fighters."""
