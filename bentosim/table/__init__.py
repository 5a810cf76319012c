"""What every pirate can see: plates, seats and the table. Both the rules and the bots are built on it."""
