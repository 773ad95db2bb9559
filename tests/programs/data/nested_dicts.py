def size(entry):
    if not isinstance(entry, dict):
        return entry
    return sum([size(inner) for inner in entry.values()])


disk = {"docs": {"cv.txt": 3, "old": {"a.txt": 1}}, "song.mp3": 40}
print(size(disk))
