"""What is known of particular puzzles, one folder each."""
