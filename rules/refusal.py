class Refusal(Exception):
    """Why a request was turned down, as a sentence for the person who made it."""
