"""The study of what each thing on a card is worth."""
