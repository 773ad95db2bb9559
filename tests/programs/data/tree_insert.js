class Node {
  constructor(value) {
    this.value = value;
    this.left = null;
    this.right = null;
  }

  insert(value) {
    const side = value < this.value ? "left" : "right";
    if (this[side]) this[side].insert(value);
    else this[side] = new Node(value);
  }
}

const root = new Node(8);
for (const value of [3, 10, 6, 14, 4]) root.insert(value);
console.log(root.left.right.value);
