"""What kernels are written with: the decorators and their cache, records, random streams and the tape."""
