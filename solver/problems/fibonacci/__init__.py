"""The Fibonacci problem shows how two calls make a tree."""
