"""What kernels are written with: decorators, their cache, records, bits, vectors, random streams and the tape."""
