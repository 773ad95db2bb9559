"""Speed and memory, beside their baselines and targets. Run with scripts/benchmark."""
