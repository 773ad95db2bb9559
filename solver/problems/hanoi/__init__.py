"""The Hanoi problem moves a tower of discs from one peg to another."""
