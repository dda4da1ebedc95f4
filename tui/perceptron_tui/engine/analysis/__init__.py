"""What can be said of weights and of runs: scores, separability, the pocket, the theorem."""
