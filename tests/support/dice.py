class ScriptedDice:
    """Gives exactly the faces it was told to."""

    def __init__(self, faces=()):
        self.faces = list(faces)

    def roll(self, sides):
        assert self.faces, f"the rules rolled a d{sides} that the test did not script"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
