"""Records a run of any program, and does nothing more with it."""
