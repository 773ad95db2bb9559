class ListNode:
    def __init__(self, val, next=None):
        self.val = val
        self.next = next


def build(values):
    return ListNode(values[0], build(values[1:])) if values else None


def merge(a, b):
    if not a or not b:
        return a or b
    if a.val < b.val:
        a.next = merge(a.next, b)
        return a
    b.next = merge(a, b.next)
    return b


odd = build([1, 5, 7])
even = build([2, 4, 8])
both = merge(odd, even)
print(both.val)
