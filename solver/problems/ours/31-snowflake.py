"""A snowflake

Each side is made of four smaller sides.
"""

import turtle


def side(length, level):
    if level == 0:
        turtle.forward(length)
        return
    for turn in (60, -120, 60, 0):
        side(length / 3, level - 1)
        turtle.left(turn)


for _ in range(3):
    side(270, 2)
    turtle.right(120)

CHINESE = """雪花

每条边都由四条更小的边组成。
"""
