"""How the players of a whole game decide. No rule is here, and nothing here reads what lies face down."""
