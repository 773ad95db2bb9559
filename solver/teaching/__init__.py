"""What turns watching into learning: questions, lessons, hints, and steps to take away."""
