"""One teacher and a room of students on one server. Nothing is stored."""
