class Link:
    def __init__(self, value, next=None):
        self.value = value
        self.next = next


def reverse(node):
    if node.next is None:
        return node
    head = reverse(node.next)
    node.next.next = node
    node.next = None
    return head


first = reverse(Link(1, Link(2, Link(3, Link(4)))))
print(first.value)
