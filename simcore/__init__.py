"""What any game needs: kernels, luck, the runner, estimates, inputs, studies and judging. It knows no game."""
