class Garbled(Exception):
    """It cannot be unpickled, which breaks a whole pool as a half-written message does."""

    def __init__(self, *, required):
        super().__init__()


def raise_garbled():
    raise Garbled(required=True)
