import turtle

COLOURS = ["navy", "light blue", "gold"]


def triangle(pen, corners, colour):
    pen.fillcolor(colour)
    pen.up()
    pen.goto(corners[0])
    pen.down()
    pen.begin_fill()
    for corner in (*corners[1:], corners[0]):
        pen.goto(corner)
    pen.end_fill()


def middle(p, q):
    return (p[0] + q[0]) / 2, (p[1] + q[1]) / 2


def sierpinski(pen, a, b, c, level):
    triangle(pen, (a, b, c), COLOURS[level])
    if level:
        sierpinski(pen, a, middle(a, b), middle(a, c), level - 1)
        sierpinski(pen, middle(a, b), b, middle(b, c), level - 1)
        sierpinski(pen, middle(a, c), middle(b, c), c, level - 1)


window = turtle.Screen()
sierpinski(turtle.Turtle(), (-100, -50), (0, 100), (100, -50), 2)
window.exitonclick()
