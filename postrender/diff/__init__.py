"""What a run changed, for people and for programs."""
