"""The smallest changes that meet a designer's targets. `answer.tune` is the way in, and a game brings a `Tuner`."""
