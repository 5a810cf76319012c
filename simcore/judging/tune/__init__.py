"""What is the smallest change that meets the targets? A game takes part through a `levers.Tuner`."""
