"""Adventure Island: its roster, dice, cards, fight and studies."""
