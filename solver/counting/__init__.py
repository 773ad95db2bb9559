"""How big is the subtree below some queens? The answer lets a search skip finished calls."""
