"""Verdicts on programs, and their causes. Each kind of judge extends `judge.Judge`."""
