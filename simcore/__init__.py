"""What any game needs: kernels, luck, the runner, estimates, settings and studies. Knows no game."""
