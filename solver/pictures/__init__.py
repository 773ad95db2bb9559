"""Pictures of the data of any program: trees and lists of nodes, ranges, memos and turtles."""
