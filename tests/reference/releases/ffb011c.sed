# Today's names for the internal ones that the tests of ffb011c use.
s/"problem\.full/"error.full/
