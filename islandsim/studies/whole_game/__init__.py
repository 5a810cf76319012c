"""What Story mode and Battle Crews share as studies."""
