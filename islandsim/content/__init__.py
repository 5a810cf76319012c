"""What a designer writes: the roster, the decks and the box, as read, checked and packed for the kernels."""
