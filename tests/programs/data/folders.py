class Folder:
    def __init__(self, name, size=0):
        self.name = name
        self.size = size
        self.children = []
        self.parent = None

    def add(self, child):
        self.children.append(child)
        child.parent = self
        return child

    def total(self):
        size = self.size
        for child in self.children:
            size += child.total()
        return size


home = Folder("home")
music = home.add(Folder("music", 2))
music.add(Folder("jazz", 30))
music.add(Folder("folk", 12))
home.add(Folder("notes", 1))
home.add(Folder("photos", 50))
print(home.total())
